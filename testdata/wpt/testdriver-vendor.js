// Stands in for the file of this name in web-platform-tests: it turns WebDriver's
// actions into raw input, which the Go test delivers before it calls wptInputHandled.
{
  const log = console.log;
  const keyNames = {
    '\uE003': 'Backspace', '\uE004': 'Tab', '\uE006': 'Enter', '\uE007': 'Enter', '\uE008': 'Shift', '\uE009': 'Control',
    '\uE00A': 'Alt', '\uE00C': 'Escape', '\uE00D': ' ', '\uE00E': 'PageUp', '\uE00F': 'PageDown', '\uE010': 'End',
    '\uE011': 'Home', '\uE012': 'ArrowLeft', '\uE013': 'ArrowUp', '\uE014': 'ArrowRight', '\uE015': 'ArrowDown',
    '\uE017': 'Delete', '\uE03D': 'Meta',
  };
  // These are the values of tasksources.InputKind.
  const kinds = {pointerMove: 0, pointerDown: 1, pointerUp: 2, scroll: 3, keyDown: 4, keyUp: 5};
  const waiting = [];
  let pointer = {x: 0, y: 0};
  let clicks = 0; // presses since the pointer moved

  const send = (inputs) => new Promise((resolve) => {
    waiting.push(resolve);
    log('wpt-input ' + JSON.stringify(inputs));
  });
  window.wptInputHandled = () => waiting.shift()();

  const locate = ({origin, x, y}) => {
    if (origin instanceof Element) {
      const box = origin.getClientRects()[0];
      const middle = (from, to, limit) => Math.floor((Math.max(from, 0) + Math.min(to, limit)) / 2);
      return {x: x + middle(box.left, box.right, innerWidth), y: y + middle(box.top, box.bottom, innerHeight)};
    }
    return origin === 'pointer' ? {x: x + pointer.x, y: y + pointer.y} : {x, y};
  };

  const input = (action, after = 0) => {
    if (action.x !== undefined) [pointer, clicks] = [locate(action), 0];
    if (action.type === 'pointerDown') clicks++;
    const {button, deltaX, deltaY, value} = action;
    return {after, kind: kinds[action.type], ...pointer, button, clicks: Math.max(clicks, 1), deltaX, deltaY, key: keyNames[value] ?? value};
  };

  Object.assign(test_driver_internal, {
    in_automation: true,
    click: (element, {x, y}) => send([{type: 'pointerMove', x, y}, {type: 'pointerDown'}, {type: 'pointerUp'}].map((a) => input(a))),
    send_keys(element, keys) {
      element.focus();
      return send([...keys].flatMap((value) => [input({type: 'keyDown', value}), input({type: 'keyUp', value})]));
    },
    async action_sequence(sources) {
      const inputs = [];
      let after = 0;
      for (let tick = 0; sources.some((source) => tick < source.actions.length); tick++) {
        let longest = 0;
        for (const {actions: {[tick]: action}, parameters} of sources) {
          if (action?.type in kinds) {
            if ((parameters?.pointerType ?? 'mouse') !== 'mouse') throw new Error('needs touch or pen input');
            inputs.push(input(action, after));
          }
          longest = Math.max(longest, action?.duration ?? 0);
        }
        after += longest;
      }
      await send(inputs);
    },
  });
}
