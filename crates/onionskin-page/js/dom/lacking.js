// The members of nodes, events and styles that Chromium has and the shim does not. Each is there, as a
// test for it expects, and is named when it is used. Once its kind is allowed it is absent, so that the page's fallback runs.
import { host, window } from '../core/host.js';
import { lacks } from '../core/notices.js';

/** By class: the kind of error, the methods, and the properties. */
const LACKING = {
  Node: ['api', 'isDefaultNamespace lookupNamespaceURI lookupPrefix', ''],
  Element: ['api', 'ariaNotify attachShadow computedStyleMap getAttributeNodeNS setAttributeNodeNS setHTML', 'part'],
  HTMLElement: ['api', 'attachInternals', 'attributeStyleMap'],
  NamedNodeMap: ['api', 'getNamedItemNS removeNamedItemNS setNamedItemNS', ''],
  NodeIterator: ['api', '', 'pointerBeforeReferenceNode referenceNode'],
  HTMLBodyElement: ['api', '', 'aLink background bgColor link text vLink'],
  HTMLButtonElement: ['api', '', 'commandForElement popoverTargetElement'],
  HTMLDataListElement: ['api', '', 'options'],
  HTMLLegendElement: ['api', '', 'form'],
  HTMLMediaElement: ['api', 'addTextTrack captureStream setSinkId', ''],
  HTMLMeterElement: ['api', '', 'high labels low optimum'],
  HTMLObjectElement: ['iframe', 'getSVGDocument', 'contentDocument contentWindow'],
  HTMLOutputElement: ['api', '', 'defaultValue htmlFor'],
  HTMLProgressElement: ['api', '', 'labels position'],
  HTMLSlotElement: ['api', 'assign assignedElements assignedNodes', ''],
  HTMLTableElement: ['api', 'createCaption deleteCaption deleteTFoot deleteTHead', 'caption'],
  HTMLVideoElement: ['video', 'getVideoPlaybackQuality requestPictureInPicture', ''],
  HTMLInputElement: ['input', 'showPicker', 'valueAsDate'],
  HTMLSelectElement: ['input', 'showPicker', ''],
  SVGElement: [
    'layout',
    'getBBox getCTM getScreenCTM getTotalLength getPointAtLength getComputedTextLength getSubStringLength isPointInFill isPointInStroke',
    'viewBox points transform',
  ],
  SVGSVGElement: [
    'api',
    'checkEnclosure checkIntersection createSVGAngle createSVGLength createSVGNumber createSVGTransform createSVGTransformFromMatrix '
      + 'getCurrentTime getEnclosureList getIntersectionList pauseAnimations setCurrentTime unpauseAnimations',
    'currentScale currentTranslate height preserveAspectRatio width x y',
  ],
  SVGImageElement: ['api', 'decode', 'height href width x y'],
  Document: [
    'api',
    'caretPositionFromPoint caretRangeFromPoint createAttributeNS createCDATASection createExpression createNSResolver createProcessingInstruction '
    + 'evaluate exitPictureInPicture hasStorageAccess queryCommandEnabled queryCommandState queryCommandValue requestStorageAccess',
    'alinkColor anchors applets bgColor fgColor linkColor plugins vlinkColor',
  ],
  Range: [
    'api',
    'cloneContents compareBoundaryPoints comparePoint deleteContents extractContents getBoundingClientRect getClientRects insertNode '
    + 'intersectsNode isPointInRange setEndAfter setEndBefore setStartAfter setStartBefore surroundContents',
    'commonAncestorContainer',
  ],
  Selection: ['api', 'collapse collapseToEnd collapseToStart containsNode deleteFromDocument extend modify removeRange selectAllChildren setBaseAndExtent setPosition', ''],
  InputEvent: ['api', 'getTargetRanges', ''],
  CSSImportRule: ['api', '', 'href media styleSheet'],
  CSSKeyframesRule: ['api', 'findRule', 'length'],
  CSSMediaRule: ['api', '', 'media'],
  CSSStyleRule: ['api', '', 'styleMap'],
  Animation: ['animation', 'commitStyles reverse updatePlaybackRate', 'overallProgress timeline'],
};

for (const [className, [kind, methods, properties]] of Object.entries(LACKING)) {
  if (host.allows(kind)) continue;
  const { prototype } = window[className];
  const report = (name, instead) => lacks(kind, `${className}.${name}`, instead);
  for (const name of methods.split(' ').filter(Boolean)) {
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
