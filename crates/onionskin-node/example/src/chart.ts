const BAR_WIDTH = 30;

export function drawChart(canvas: HTMLCanvasElement, values: number[]): void {
  const ctx = canvas.getContext('2d')!;
  ctx.fillStyle = 'white';
  ctx.fillRect(0, 0, canvas.width, canvas.height);
  ctx.fillStyle = 'steelblue';
  values.forEach((value, i) => ctx.fillRect(10 + i * 40, canvas.height - value, BAR_WIDTH, value));
}
