import canvas from './index.cjs';

export * from './index.cjs';
export default canvas;
