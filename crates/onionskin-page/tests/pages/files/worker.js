self.importScripts('classic-helper.js');
onmessage = async ({ data, ports }) => {
  if (data.canvas) {
    data.canvas.width = 40;
    data.canvas.getContext('2d').fillRect(0, 0, 9, 9);
  }
  const level = await (await fetch('level.json')).json();
  const bitmap = await createImageBitmap(new ImageData(3, 2));
  ports[0].postMessage([self.name, typeof window, typeof document, self.helped, data.list instanceof Array, data.bytes.length, typeof level, location.pathname].join());
  postMessage({ bitmap, when: new Date(5) }, [bitmap]);
  postMessage(bitmap.width);
  close();
};
