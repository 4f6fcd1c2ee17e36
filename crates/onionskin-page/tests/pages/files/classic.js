console.log('classic', document.currentScript.getAttribute('src'), document.readyState);
