// The members of nodes, events and styles that Chromium has and the shim does not. Each is there, as a
// test for it expects, and is named when it is used. Once its kind is allowed it is absent, so that the page's fallback runs.
import { host, window } from '../core/host.js';
import { lacks } from '../core/notices.js';

/** By class: the kind of error, the methods, and the properties. */
const LACKING = {
  Node: ['api', 'isDefaultNamespace lookupNamespaceURI lookupPrefix', ''],
  Element: ['api', 'attachShadow computedStyleMap getAttributeNodeNS setAttributeNodeNS setHTML', 'part'],
  HTMLElement: ['api', 'attachInternals', 'attributeStyleMap'],
  HTMLInputElement: ['input', 'showPicker', 'valueAsDate'],
  HTMLSelectElement: ['input', 'showPicker', ''],
  SVGElement: [
    'layout',
    'getBBox getCTM getScreenCTM getTotalLength getPointAtLength getComputedTextLength getSubStringLength isPointInFill isPointInStroke',
    'viewBox points transform',
  ],
  SVGSVGElement: ['api', 'createSVGAngle createSVGLength createSVGTransform createSVGTransformFromMatrix pauseAnimations setCurrentTime', 'width height'],
  Document: [
    'api',
    'caretPositionFromPoint caretRangeFromPoint createAttributeNS createCDATASection createExpression createNSResolver createProcessingInstruction '
    + 'evaluate exitPictureInPicture hasStorageAccess queryCommandEnabled queryCommandState queryCommandValue requestStorageAccess',
    'anchors applets plugins',
  ],
  Range: [
    'api',
    'cloneContents compareBoundaryPoints comparePoint deleteContents extractContents getBoundingClientRect getClientRects insertNode '
    + 'intersectsNode isPointInRange setEndAfter setEndBefore setStartAfter setStartBefore surroundContents',
    'commonAncestorContainer',
  ],
  Selection: ['api', 'collapse collapseToEnd collapseToStart containsNode deleteFromDocument extend modify removeRange selectAllChildren setBaseAndExtent', ''],
  InputEvent: ['api', 'getTargetRanges', ''],
  Animation: ['animation', 'commitStyles reverse updatePlaybackRate', ''],
};

for (const [className, [kind, methods, properties]] of Object.entries(LACKING)) {
  if (host.allows(kind)) continue;
  const { prototype } = window[className];
  const report = (name, instead) => lacks(kind, `${className}.${name}`, instead);
  for (const name of methods.split(' ')) {
    Object.defineProperty(prototype, name, { value: () => report(name, 'it does nothing'), writable: true, configurable: true });
  }
  for (const name of properties.split(' ').filter(Boolean)) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get: () => report(name, 'it is undefined'),
      set(value) { Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true }); },
    });
  }
}
