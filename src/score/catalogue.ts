import type { Case } from "./corpus/case.js";
import { loadCorpus } from "./corpus/load.js";
import type { Scanner } from "./scanner.js";
import { SCANNERS } from "./scanners/list.js";

interface CaseEntry extends Pick<Case, "family" | "role" | "title" | "language"> {
  case_id: string;
  vulnerable: boolean;
  kind: string;
  owasp_asi: string;
  cwe: number;
}

type ScannerEntry = Pick<Scanner, "name" | "version" | "origin" | "description" | "claims">;

/** The bundled cases, as `assay list cases` shows them. */
export async function listCases(): Promise<CaseEntry[]> {
  const { cases } = await loadCorpus();
  return cases.map(({ id, family, role, title, language, labels: { kind, asi, cwe } }) => ({
    case_id: id,
    family,
    role,
    vulnerable: role === "vulnerable",
    title,
    language,
    kind,
    owasp_asi: asi,
    cwe,
  }));
}

/** The scanners that `--scanner` can name, as `assay list scanners` shows them. */
export function listScanners(): ScannerEntry[] {
  return SCANNERS.map(({ name, version, origin, description, claims }) => ({
    name,
    version,
    origin,
    description,
    claims,
  }));
}
