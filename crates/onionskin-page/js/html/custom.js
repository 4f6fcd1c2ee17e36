// Custom elements that extend `HTMLElement`. They have no shadow trees.
import { expose, exposeClasses, host, mixin } from '../core/host.js';
import { lacks } from '../core/notices.js';
import { invoke } from '../core/tasks.js';
import { CREATED } from '../dom/document.js';
import { readAttribute } from '../dom/element.js';
import { ATTRIBUTE_CHANGED, CONNECTED, DISCONNECTED, ELEMENT, HTML, classes, page, wrap } from '../dom/tree.js';
import { HTMLElement, custom } from './element.js';

/** @type {Map<string, Function>} */
const defined = new Map();
/** @type {Map<string, PromiseWithResolvers<Function>>} */
const awaited = new Map();
/** @type {Element | undefined} The one whose constructor is about to reach `HTMLElement`'s. */
let upgrading;
/** An upgraded element's observed attributes, as it was last told them. */
const OBSERVED = Symbol('observed');

const tell = (element, callback, ...args) => typeof element[callback] === 'function' && invoke(element[callback], element, args);

/** What the shim calls on an element of a page's class. */
const reactions = {
  [CONNECTED]() { tell(this, 'connectedCallback'); },
  [DISCONNECTED]() { tell(this, 'disconnectedCallback'); },
  [ATTRIBUTE_CHANGED](name, value) {
    HTMLElement.prototype[ATTRIBUTE_CHANGED].call(this, name, value);
    const old = this[OBSERVED].get(name);
    if (old === undefined) return;
    this[OBSERVED].set(name, value);
    tell(this, 'attributeChangedCallback', name, old, value);
  },
};

/** @param {Element} element */
function upgrade(element) {
  const Class = defined.get(element.localName);
  if (!Class || element[OBSERVED]) return element;
  upgrading = element;
  invoke(() => new Class());
  upgrading = undefined;
  for (const name of element.getAttributeNames()) if (element[OBSERVED]?.has(name)) element[ATTRIBUTE_CHANGED](name, readAttribute(element, name));
  if (element.isConnected) tell(element, 'connectedCallback');
  return element;
}

/** An element of a defined tag, until its class's constructor has run. */
class Pending extends HTMLElement {
  [CREATED]() { return upgrade(this); }
  [CONNECTED]() { upgrade(this); }
}

custom.construct = (Class) => {
  const tag = registry.getName(Class);
  if (!tag) throw new TypeError('Illegal constructor');
  const element = upgrading ?? wrap(host.createNode(ELEMENT, tag, HTML));
  upgrading = undefined;
  element[OBSERVED] = new Map(Array.from(Class.observedAttributes ?? [], (name) => [name, null]));
  return Object.setPrototypeOf(element, Class.prototype);
};

class CustomElementRegistry {
  get(tag) { return defined.get(tag); }
  getName(Class) { return [...defined].find(([, its]) => its === Class)?.[0] ?? null; }
  upgrade(root) { [root, ...root.querySelectorAll('*')].forEach(upgrade); }

  whenDefined(tag) {
    if (!awaited.has(tag)) awaited.set(tag, Promise.withResolvers());
    if (defined.has(tag)) awaited.get(tag).resolve(defined.get(tag));
    return awaited.get(tag).promise;
  }

  define(tag, Class, options) {
    if (options?.extends) return lacks('api', `a custom element that extends <${options.extends}>`, 'it is never upgraded');
    if (!/^[a-z][^A-Z]*-/.test(tag)) throw new DOMException(`${tag} is not a valid name for a custom element`, 'SyntaxError');
    if (defined.has(tag)) throw new DOMException(`${tag} is already defined`, 'NotSupportedError');
    mixin(reactions, Class.prototype);
    defined.set(tag, Class);
    classes.set(tag, Pending);
    [...page.document.getElementsByTagName(tag)].forEach(upgrade);
    this.whenDefined(tag);
  }
}

const registry = new CustomElementRegistry();
exposeClasses({ CustomElementRegistry });
expose({ customElements: registry });
