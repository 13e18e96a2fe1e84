// Watches a page from inside Chromium, and finds the targets of steps.
(() => {
  const slowest = new Map(), longTasks = [], errors = [], { stringify } = JSON;
  const watch = (type, use) => new PerformanceObserver((list) => list.getEntries().forEach(use)).observe({ type, durationThreshold: 16 });
  watch('event', ({ interactionId: id, duration }) => id && slowest.set(id, Math.max(duration, slowest.get(id) ?? 0)));
  watch('longtask', ({ duration }) => longTasks.push(duration));
  addEventListener('error', ({ target, message }) => {
    if (target === window) errors.push(message);
    else if (target.localName === 'script') errors.push(`cannot load ${target.getAttribute('src')}`);
  }, true);
  addEventListener('unhandledrejection', ({ reason }) => errors.push(`Unhandled rejection: ${reason}`));

  const tidy = (text) => (text ?? '').replace(/\s+/g, ' ').trim();
  const deep = (root) => [...root.querySelectorAll('*')].flatMap((el) => [el, ...(el.shadowRoot ? deep(el.shadowRoot) : [])]);
  const innermost = (list) => list.filter((el) => !list.some((other) => other !== el && el.contains(other)));
  const names = (el) => [...['aria-label', 'alt', 'title', 'placeholder'].map((name) => el.getAttribute(name)),
    ...[...el.labels ?? []].map((label) => label.textContent), el.localName === 'label' ? '' : el.textContent, el.localName === 'input' ? el.value : ''];
  const engines = {
    pierce: (root, css) => deep(root).filter((el) => el.matches(css)),
    text: (root, text) => innermost(deep(root).filter((el) => el.checkVisibility() && tidy(el.textContent || el.value).includes(tidy(text)))),
    aria: (root, query) => innermost(deep(root).filter((el) => el.checkVisibility() && names(el).some((name) => name && tidy(name) === tidy(query.replace(/\[role=.*\]/, ''))))),
    xpath(root, path) {
      const found = document.evaluate(path, root, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
      return Array.from({ length: found.snapshotLength }, (_, i) => found.snapshotItem(i));
    },
  };
  function select(root, selector) {
    const [, engine, rest] = /^(aria|text|xpath|pierce)\/(.+)/s.exec(selector) ?? [];
    return engine ? engines[engine](root, rest) : [...root.querySelectorAll(selector)];
  }
  const follow = (chain) => chain.reduce((roots, selector) => roots.flatMap((root) => select(root.shadowRoot ?? root, selector)), [document]);
  const find = (target) => (target ?? []).map(follow).find((found) => found.length) ?? [];

  const functions = {
    summary() {
      const interactions = performance.interactionCount ?? slowest.size;
      const inp = [...slowest.values()].sort((a, b) => b - a)[Math.floor(interactions / 50)] ?? (interactions ? 8 : null);
      return { inp, interactions, longTasks, errors };
    },
    locate(target, within) {
      const [el] = find(target);
      if (!el?.getClientRects().length) return null;
      const aim = () => { const r = el.getBoundingClientRect(); return { x: r.x + (within?.X ?? r.width / 2), y: r.y + (within?.Y ?? r.height / 2) }; };
      const { x, y } = aim();
      if (x < 0 || y < 0 || x >= innerWidth || y >= innerHeight) el.scrollIntoView({ block: 'center', behavior: 'instant' });
      return aim();
    },
    expect(target, { Operator, Count, Attributes, Properties, Negated }) {
      const found = find(target), n = found.length;
      const every = (wanted, read) => Object.entries(wanted ?? {}).every(([name, value]) => found.every((el) => String(read(el, name)) === value));
      const counted = Operator === '==' ? n === Count : Operator === '<=' ? n <= Count : n >= Count;
      return Negated !== (counted && every(Attributes, (el, name) => el.getAttribute(name)) && every(Properties, (el, name) => el[name]));
    },
    // fill returns what is left to type.
    fill(target, text) {
      const [el] = find(target);
      if (!el) return null;
      el.focus();
      if (el.localName === 'select' || /^(color|date|month|range|time|week)/.test(el.type)) {
        el.value = text;
        for (const type of ['input', 'change']) el.dispatchEvent(new Event(type, { bubbles: true }));
        return '';
      }
      if (!text.startsWith(el.value ?? '')) el.value = '';
      return text.slice(el.value?.length ?? 0);
    },
    scrollTo(target, { X, Y }) {
      const [el] = target ? find(target) : [window];
      el?.scrollTo(X, Y);
      return Boolean(el);
    },
    evaluate: (expression) => Boolean((0, eval)(expression)),
  };
  globalThis[Symbol.for('miniagent')] = (name, args) => stringify(functions[name](...args));
})();
