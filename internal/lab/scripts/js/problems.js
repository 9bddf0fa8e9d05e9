// The list of a board's problems. Each leads to its entity in the diagram, or to its line in the YAML.
import { idOf } from "./board.js";
import { button, html } from "./dom.js";

/** @import { Board } from "./board.js" */
/** @import { Problem } from "./types.js" */

/**
 * @param {Board} board
 * @param {boolean} isDiagram on show
 * @param {{toEntity: (id: string) => void, toLine: (problem: Problem) => void}} go
 */
export function problemItems(board, isDiagram, go) {
  if (isDiagram && board.isBlank) return [];
  return board.problems.map((problem) => {
    const className = problem.stops ? "lab-stops" : "";
    const entity = isDiagram && board.entity(problem.entities?.[0] ?? "");
    if (entity) return html("li", className, button("lab-link", entity.title, () => go.toEntity(idOf(entity))), ": ", problem.message);
    const [before, marked, after] = problem.excerpt;
    const place = problem.line ? button("lab-link lab-line", `Line ${problem.line}`, () => go.toLine(problem)) : html("strong", "", "In the catalog");
    const excerpt = before + marked + after && html("code", "", before.trimStart(), marked && html("mark", "", marked), after);
    return html("li", className, place, ": ", problem.message, excerpt);
  });
}
