import { html } from "./kit/html.js";
import { renderPage } from "./kit/page.js";
import { callout, section, verbatim } from "./kit/parts.js";

/** One command's part in the demo. */
export interface Exhibit {
  command: string;
  question: string;
  /** What it was run on. */
  setting: string;
  /** The command line for a target of the reader's own. */
  next: string;
  reports: { label: string; path: string; headline: string }[];
}

/** The page that links the demo's reports. */
export function renderDemoPage(exhibits: readonly Exhibit[]): string {
  const sections = exhibits.map(({ command, question, setting, next, reports }) =>
    section(
      `${command}: ${question}`,
      html`<p class="soft">${setting}</p>`,
      reports.map(({ label, path, headline }) =>
        callout("accent", headline, html`<a href="${path}">${label}</a>`),
      ),
      html`<p class="soft">On your own:</p>`,
      verbatim(next),
    ),
  );
  return renderPage({
    title: "Demo",
    subtitle:
      "All four commands, run on bundled targets. The figures were measured by this run, " +
      "and say nothing of any real scanner, server or model.",
    body: sections,
  });
}
