// Places the nodes of an acyclic graph in layers.

/**
 * `inputs` maps each id to those that feed it. Gives each node's `layer`, counted from the nodes
 * that feed nothing, and its `slot` across the layer, and each edge as the places that it passes.
 */
export function layOut(inputs) {
  const layers = new Map();
  const deepen = (id, layer) => {
    if (layers.get(id) >= layer || layer > inputs.size) return;
    layers.set(id, layer);
    inputs.get(id).forEach((input) => deepen(input, layer + 1));
  };
  [...inputs.keys()].reverse().forEach((id) => deepen(id, 0));

  const places = new Map();
  const edges = [];
  const free = Array(inputs.size + 1).fill(0);
  const take = (layer, wanted) => {
    const slot = Math.max(wanted, free[layer]);
    free[layer] = slot + 1;
    return { layer, slot };
  };

  function place(id) {
    if (places.has(id)) return places.get(id);
    const layer = layers.get(id);
    const arriving = inputs.get(id).filter((input) => layers.get(input) > layer).map((input) => {
      const route = [place(input)];
      // An edge keeps a slot in each layer that it crosses, so that it passes behind no node.
      while (route.at(-1).layer > layer + 1) route.push(take(route.at(-1).layer - 1, route.at(-1).slot));
      return route;
    });
    const slots = arriving.map((route) => route.at(-1).slot);
    const wanted = slots.length > 0 ? (Math.min(...slots) + Math.max(...slots)) / 2 : Math.max(...free.slice(0, layer + 1));
    const found = take(layer, wanted);
    places.set(id, found);
    arriving.forEach((route) => edges.push([...route, found]));
    return found;
  }

  [...inputs.keys()].filter((id) => layers.get(id) === 0).forEach(place);
  return { places, edges, layers: Math.max(0, ...layers.values()) + 1, slots: Math.max(...free) };
}
