import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { storedAt, withEvidence } from "../../src/record/large/stored.js";
import { readRecord, readRecords } from "../../src/record/read.js";
import { leftOutOf } from "../../src/report/evidence-room.js";
import { REPORT_FORMATS } from "../../src/report/render.js";
import { tempFolder } from "../support/assay.js";
import { KINDS, makeRecords, poisoned, render } from "./records.js";

const folder = tempFolder();
let records = {};
let files = 0;

beforeAll(async () => {
  ({ records } = await makeRecords());
});

function save(content) {
  const file = join(folder, `${++files}.json`);
  writeFileSync(
    file,
    typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`,
  );
  return file;
}

const outlined = (...runs) => readRecords(runs, 0);

describe.each(KINDS)("a %s record that is read as an outline", (kind) => {
  test("gives the same report in every format", async () => {
    const file = save(poisoned(records[kind]));
    const [[outline], whole] = [await outlined(file), await readRecord(file)];
    expect(storedAt(outline)).toBeDefined();
    expect(outline.results.flatMap(({ transcript = [] }) => transcript)).toEqual([]);
    expect(outline.results.map(withEvidence)).toMatchObject(whole.results);
    for (const format of REPORT_FORMATS) {
      expect(render(outline, format, { cases: true })).toBe(render(whole, format, { cases: true }));
    }
  });
});

test("many outlines come back in order, and a bad one is named", async () => {
  const runs = Array.from({ length: 21 }, (_, seed) => save({ ...records.probe, seed }));
  const read = await outlined(...runs);
  expect(read.map(({ seed }) => seed)).toEqual([...runs.keys()]);
  expect(read.every(storedAt)).toBe(true);
  const page = render(read, "html");
  expect(page.match(/class="result"/g)).toHaveLength(21 * records.probe.results.length);
  expect(page.match(/The server failed/g)).toHaveLength(21);

  const bad = save('{"format": 1, "results": [');
  await expect(outlined(...runs, bad)).rejects.toMatchObject({ at: { file: bad } });
});

test("JSON copies a large record safely, wherever its pieces are cut", async () => {
  const padding = `${"a".repeat(3e6)}${"é😀\u202e\u009b".repeat(3e5)}`;
  const text = JSON.stringify({ ...records.probe, padding }, null, 2).replaceAll("\n", "\r\n");
  const both = await readRecords([save(text), save(records.redteam)], 1e6);
  const document = render(both, "json");
  expect(document).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  expect(JSON.parse(document)).toEqual([{ ...records.probe, padding }, records.redteam]);
});

test("a page with no room for all evidence keeps the failures', and says where the rest is", async () => {
  const [failure, pass] = ["fail", "pass"].map((wanted) =>
    records.probe.results.find(({ verdict }) => verdict === wanted),
  );
  const transcript = [{ sent: "x".repeat(33 * 2 ** 20), received: null }];
  const file = save({ ...records.probe, results: [{ ...pass, transcript }, failure] });
  const [record] = await readRecords([file]);
  expect([...leftOutOf([record])]).toEqual([record.results[0]]);
  const page = render(record, "html");
  expect(page).toContain("no room for the evidence of 1 result.");
  expect(page.split(`It is in <code>${file}</code>`)).toHaveLength(2);
  expect(page).toContain(`Finding ${failure.findings[0].id}`);
});

test("evidence that is wrong, or whose file has changed, is refused", async () => {
  const file = save(JSON.stringify(records.redteam).replace('"role":"user"', '"role":"usher"'));
  const [record] = await outlined(file);
  const [again] = await outlined(file);
  expect(() => render(record, "html")).toThrow('Unknown role "usher"');
  writeFileSync(file, `${readFileSync(file)} `);
  expect(() => render(again, "html")).toThrow("changed while it was being read");
});

test("a record that nests too deep is refused, however it is read", async () => {
  const deep = `"request_sent":${"[".repeat(20_000)}${"]".repeat(20_000)},"was":`;
  const file = save(JSON.stringify(records.probe).replace('"request_sent":', deep));
  for (const read of [readRecord, outlined]) {
    await expect(read(file)).rejects.toThrow("limit of 1000 levels");
  }
});

test("Markdown on very many runs fits a job summary, and says that it was cut", () => {
  const document = render(Array(9000).fill(records.probe), "md");
  expect(Buffer.byteLength(document)).toBeLessThan(1024 * 1024);
  expect(document).toMatch(/The rest is left out.*\n$/);
});

test("a scan of a case that the record does not describe is still shown", () => {
  const results = [{ ...records.score.results[0], case_id: "stray" }];
  expect(render({ ...records.score, results }, "html")).toContain('/stray"');
});
