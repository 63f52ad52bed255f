// Builds elements. A string only ever becomes a text node or an attribute's value, never markup.
const SVG = 'http://www.w3.org/2000/svg';

const isAttributes = (value) => value?.constructor === Object;
const isPresent = (value) => value !== null && value !== undefined && value !== false;

/** Replaces an element's children. Arrays are flattened, and null and false are left out. */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  children.flat(Infinity).filter(isPresent).forEach((child) => fragment.append(child));
  element.replaceChildren(fragment);
  return element;
}

function build(create, selector, parts) {
  const [tag, ...classes] = selector.split('.');
  const element = create(tag);
  const attributes = isAttributes(parts[0]) ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes).filter(([, each]) => isPresent(each))) {
    if (name.startsWith('on')) {
      element.addEventListener(name.slice(2), value);
    } else if (name === 'style') {
      Object.assign(element.style, value);
    } else {
      element.setAttribute(name, value === true ? '' : value);
    }
  }
  element.classList.add(...classes);
  return fill(element, parts);
}

/** As in `h('a.quiet', { href }, 'text', child)`. */
export const h = (selector, ...parts) => build((tag) => document.createElement(tag), selector, parts);

export const svg = (selector, ...parts) => build((tag) => document.createElementNS(SVG, tag), selector, parts);

let lastId = 0;

export const newId = () => `id${++lastId}`;
