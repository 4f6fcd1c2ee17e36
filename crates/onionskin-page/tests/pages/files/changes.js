// Changes a tree at random, measuring after each step, then checks its boxes against those of a fresh layout.
const pick = (list) => list[Math.floor(Math.random() * list.length)];
const STYLES = `display:flex display:grid display:inline-block display:inline display:none display:contents display:table display:table-cell
  display:inline-flex flex-direction:column flex:1 align-items:center grid-template-columns:repeat(2,1fr) position:absolute position:relative
  position:fixed inset:0 float:left clear:both width:50% width:120px width:fit-content height:100% height:90px max-width:100% min-height:30px
  margin:auto margin:7px padding:5% aspect-ratio:2 overflow:hidden font-size:150% container-type:inline-size width:50cqw text-align:center
  height:inherit padding:inherit justify-items:end flex-wrap:wrap --gap:9px margin-top:var(--gap,1px) translate:3px`.split(/\s+/);
document.head.innerHTML = `<style>.a::before { content: 'ab cd'; display: inline-block } .b::after { content: ''; display: block; height: 5px }
  .a + .b { margin-left: 3px } .c > :first-child { padding: 2px } .c:has(canvas) { border: solid } @container (width < 300px) { .b { height: 20px } }</style>`;
const stage = document.body.appendChild(document.createElement('div'));
const boxes = () => JSON.stringify([...stage.querySelectorAll('*')].map((element) => Object.values(element.getBoundingClientRect().toJSON()).slice(0, 4).map(Math.round)));
const CHANGES = [
  (element) => element.insertAdjacentHTML(pick(['afterbegin', 'beforeend']), pick(['<div></div>', '<div>some more words</div>', '<p>text</p>', '<span>in line</span>', '<canvas></canvas>', '<button>Go</button>', 'loose'])),
  (element) => element.insertAdjacentHTML('beforeend', `<div style="${pick(STYLES)};${pick(STYLES)}"></div>`),
  (element) => { element.style.cssText += pick(STYLES); },
  (element) => { element.style.cssText += pick(STYLES); },
  (element) => element.classList.toggle(pick(['a', 'b', 'c'])),
  (element) => element.style.removeProperty(element.style[0]),
  (element) => element.lastChild?.remove(),
];
for (let round = 0; round < 40; round++) {
  stage.innerHTML = '';
  stage.style.cssText = stage.className = '';
  for (let step = 0; step < 25; step++) {
    pick(CHANGES)(pick([stage, ...stage.querySelectorAll('*')]));
    stage.getBoundingClientRect();
  }
  const kept = boxes();
  document.body.append(stage);
  if (boxes() !== kept) throw new Error(stage.outerHTML);
}
console.log('the same');
