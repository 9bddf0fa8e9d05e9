// Where a flow or a call goes, and the calls that it makes there.
import { idOf } from "./board.js";
import { button, html } from "./dom.js";

/** @import { Board, Place } from "./board.js" */
/** @import { Actions } from "./design.js" */
/** @import { Route, Entity } from "./types.js" */

/**
 * @param {Board} board
 * @param {string} name
 * @param {Actions} actions
 */
export function chipFor(board, name, actions) {
  const entity = board.named(name);
  return entity ? button("lab-chip", entity.title, () => actions.choose({ entity: idOf(entity) })) : html("span", "lab-chip lab-broken", name);
}

/**
 * @param {Board} board
 * @param {Entity & {route: Route}} entity
 * @param {Actions} actions
 */
export function pathOf(board, { path: [section, name], route }, actions) {
  const routes = [name];
  /** @param {Place} place */
  const plus = (place) => route.reroutes && board.isOpen(place) && button("lab-plus", "", () => actions.choose({ place }), `Insert here: ${board.describe(place)}`);
  const stops = route.parts.map((part, i) => {
    const isStart = i === 0 && section === "traffic";
    const isFixed = isStart || !route.reroutes || route.parts.length === 1 || board.named(part)?.locked;
    const skip = () => actions.edit({ action: "bypass", at: part, routes });
    return html(
      "span",
      "lab-stop",
      !isStart && (plus({ action: "insert", from: route.parts[i - 1], at: part, routes }) || "→"),
      chipFor(board, part, actions),
      !isFixed && button("lab-mini", "×", skip, `Take ${board.title(part)} off this path`),
    );
  });
  const end = route.steps.length === 0 && board.reply.adds && plus({ action: "extend", at: route.parts.at(-1) ?? "", routes });
  return html("div", "lab-row", html("b", "", "Path"), html("div", "lab-chips", ...stops, end));
}

/**
 * Lists the calls of a route, a line for each step. Those on one line run side by side.
 * @param {Board} board
 * @param {Entity & {route: Route}} entity
 * @param {string} heading
 * @param {Actions} actions
 */
export function stepsOf(board, { path, route }, heading, actions) {
  const { steps, reorders } = route;
  let count = 0;
  const lines = steps.map((calls, step) => {
    const items = calls.map((call) => {
      const index = count++;
      /** @type {(way: string, sign: string, words: string) => HTMLElement} */
      const move = (way, sign, words) => {
        const arrange = () => actions.edit({ action: "arrange", routes: [path[1]], index, text: way });
        return button(way === "beside" ? "lab-link" : "lab-mini", sign, arrange, `${words}: ${board.title(call)}`);
      };
      const isShared = calls.length > 1;
      const moves = [
        (step > 0 || isShared) && move("earlier", "↑", "Earlier"),
        (step < steps.length - 1 || isShared) && move("later", "↓", "Later"),
        step > 0 && move("beside", "Set side by side", "Set side by side with the step before"),
        !board.named(call)?.locked && move("off", "×", "Do not make this call"),
      ];
      return html("span", "lab-stop", chipFor(board, call, actions), ...(reorders ? moves : []));
    });
    return html("li", "", html("div", "lab-chips", ...items, calls.length > 1 && html("span", "lab-help", "side by side")));
  });
  return steps.length > 0 && html("div", "lab-row", html("b", "", heading), html("ol", "lab-steps", ...lines));
}
