const ctx = document.querySelector('canvas').getContext('2d');
const level = Number(new URLSearchParams(location.search).get('level') ?? 1);
const game = { ready: false, score: 0, height: 0, speed: 0 };
window.game = game;

setTimeout(() => { game.ready = true; }, 100);
addEventListener('keydown', (event) => {
  if (event.code === 'Space' && game.ready && game.height === 0) game.speed = 8;
});

requestAnimationFrame(function frame() {
  game.height = Math.max(0, game.height + game.speed);
  game.speed = game.height > 0 ? game.speed - 1 : 0;
  if (game.height > 0 && game.speed === 0) game.score += 5 * level;
  ctx.fillStyle = 'skyblue';
  ctx.fillRect(0, 0, 160, 90);
  ctx.fillStyle = 'tomato';
  ctx.fillRect(70, 70 - game.height, 20, 20);
  requestAnimationFrame(frame);
});
