// `Math`, with the same last bit and the same random numbers on every machine.
import { expose, host } from '../core/host.js';

expose(host.math, Math);
