import { twice } from './twice.js';

console.log('module', twice(21), import.meta.url);
