export function startSnow(canvas: HTMLCanvasElement): void {
  const ctx = canvas.getContext('2d')!;
  const flakes = Array.from({ length: 20 }, () => ({ x: Math.random() * canvas.width, y: Math.random() * canvas.height }));
  requestAnimationFrame(function frame(time) {
    ctx.fillStyle = 'midnightblue';
    ctx.fillRect(0, 0, canvas.width, canvas.height);
    ctx.fillStyle = 'white';
    for (const { x, y } of flakes) ctx.fillRect(Math.floor(x), Math.floor(y + time / 20) % canvas.height, 2, 2);
    requestAnimationFrame(frame);
  });
}
