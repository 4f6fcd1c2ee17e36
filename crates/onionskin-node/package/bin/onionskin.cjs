#!/usr/bin/env node
// Runs the `onionskin` command of this platform's package.
'use strict';

const { spawn } = require('node:child_process');
const { prebuilt } = require('../lib/prebuilt.cjs');

const command = spawn(prebuilt(process.platform === 'win32' ? 'onionskin.exe' : 'onionskin'), process.argv.slice(2), { stdio: 'inherit' });
// Ctrl-C reaches the command itself, which then ends its files cleanly.
process.on('SIGINT', () => {});
process.on('SIGTERM', () => command.kill('SIGTERM'));
command.on('exit', (status) => { process.exitCode = status ?? 2; });
