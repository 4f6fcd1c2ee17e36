// Runs portable.rs, built as WebAssembly: node portable.cjs FILE.wasm
const fs = require('fs');

/** @type {(text: number, length: number) => boolean} */
const write = (text, length) => process.stdout.write(Buffer.from(new Uint8Array(wasm.memory.buffer, text >>> 0, length)));
const wasm = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(process.argv[2])), { node: { write } }).exports;
process.exitCode = wasm.main(0, 0);
