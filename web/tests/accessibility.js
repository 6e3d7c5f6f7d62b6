// Runs axe, an accessibility checker, on what a page shows now.

import assert from "node:assert/strict";
import axe from "axe-core";

async function findViolations() {
  // A colour that is on its way to another would be judged for its contrast.
  for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
  const { violations } = await globalThis.axe.run(
    { exclude: ["script", "#licences"] },
    { resultTypes: ["violations"] },
  );
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
}

export async function assertAccessible(page, screen) {
  if (!(await page.evaluate("!!globalThis.axe"))) await page.evaluate(`${axe.source}; 0`);
  assert.deepEqual({ [screen]: await page.evaluate(findViolations) }, { [screen]: [] });
}
