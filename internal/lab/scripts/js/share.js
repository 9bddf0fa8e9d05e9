// Copies the reader's board, as a link or as a block for a lesson.

/** @import { Toolbar } from "./toolbar.js" */
/** @import { Workspace } from "./workspace.js" */

/**
 * @param {Workspace} workspace
 * @param {Toolbar} toolbar
 */
export async function copyLink({ board, keeper }, toolbar) {
  const link = board?.reply.link;
  if (!link) return toolbar.say("This board is too large for a link. Copy it as Markdown instead.", true);
  keeper.putInAddress(link);
  const done = location.protocol === "file:" ? "Copied. The link names a file on this computer, so it works only here." : "Copied. The link holds your board.";
  await toolbar.copy(keeper.urlOf(link), done);
}

/**
 * @param {Workspace} workspace
 * @param {Toolbar} toolbar
 */
export async function copyMarkdown({ board }, toolbar) {
  const markdown = board?.reply.markdown;
  if (!markdown) return toolbar.say("This board cannot be read, so fix its YAML first.", true);
  await toolbar.copy(markdown, "Copied. Paste the block into a lesson, and it builds to the same figures.");
}
