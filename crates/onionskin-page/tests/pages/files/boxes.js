// Makes each template in turn the whole page, and logs the rectangle of each of its elements.
const rectangle = (element) => ['x', 'y', 'width', 'height'].map((side) => Math.round(element.getBoundingClientRect()[side] * 10) / 10);

onload = () => {
  for (const { title, content } of document.querySelectorAll('template')) {
    document.body.replaceChildren(content);
    console.log(`${title}: ${[...document.body.querySelectorAll(':not(style, option, br)')].map(rectangle).join(' ')}`);
  }
  document.body.innerHTML = '<canvas></canvas>';
};
