import { isObject, parseJson } from "../../text/json.js";
import { isAbsent, type Json, objectAt, objectsAt, stringAt, WireError } from "../wire.js";

interface Draft {
  index: unknown;
  id: string;
  kind: "function" | "custom";
  name: string;
  /** The function's `arguments`, or the custom tool's `input`. */
  body: string;
  /** Fields that are not ours to read, such as a signature. */
  rest: Json;
}

const BODY_KEY = { function: "arguments", custom: "input" } as const;
/** The characters that may be read in vain, to see whether a fragment with no id begins a call. */
const MOST_REREAD = 64 * 1024 * 1024;

/** Puts one choice's calls together from the deltas of a stream. */
export class CallFragments {
  /** Whether clients could differ on what the fragments add up to. */
  ambiguous = false;
  private readonly drafts: Draft[] = [];
  private readonly byIndex = new Map<unknown, Draft>();
  private readonly byId = new Map<string, Draft>();
  private reread = 0;
  private legacy: Draft | undefined;

  get begun(): boolean {
    return this.drafts.length > 0 || this.legacy !== undefined;
  }

  add(delta: Json): void {
    for (const call of objectsAt(delta.tool_calls, "tool_calls")) this.addListed(this.read(call));
    if (isAbsent(delta.function_call)) return;
    const fragment = this.read({ function: delta.function_call });
    if (this.legacy) this.extend(this.legacy, fragment);
    else if (fragment.name || fragment.body) this.legacy = fragment;
  }

  /** The calls, whole, as the fields of a message or of one delta. */
  assembled(): Json {
    const calls = this.drafts.map(({ id, kind, name, body, rest }, index) => ({
      ...rest,
      index,
      id: id || undefined,
      type: kind,
      [kind]: { name, [BODY_KEY[kind]]: body },
    }));
    return {
      tool_calls: calls.length > 0 ? calls : undefined,
      function_call: this.legacy && { name: this.legacy.name, arguments: this.legacy.body },
    };
  }

  private read({ index, id, type, function: called, custom, ...rest }: Json): Draft {
    const isCustom = type === "custom" || (isObject(custom) && isAbsent(called));
    const kind = isCustom ? "custom" : "function";
    const fields = objectAt((isCustom ? custom : called) ?? {}, "a tool call's function");
    const given = fields[BODY_KEY[kind]] ?? "";
    if (typeof given !== "string" || (isObject(custom) && isObject(called))) this.ambiguous = true;
    return {
      index,
      id: stringAt(id, "a tool call's id"),
      kind,
      name: stringAt(fields.name, "a tool call's name"),
      body: typeof given === "string" ? given : JSON.stringify(given),
      rest,
    };
  }

  /** Some servers give no index, and some give every call the same one. */
  private addListed(fragment: Draft): void {
    const numbered = Number.isInteger(fragment.index) && Number(fragment.index) >= 0;
    const namesake = this.byId.get(fragment.id);
    const current = numbered ? this.byIndex.get(fragment.index) : (namesake ?? this.drafts.at(-1));
    if (!numbered) this.ambiguous = true;
    if (current && !this.beginsAnother(current, fragment)) {
      this.extend(current, fragment);
      return;
    }
    // A client that goes by id would join what a new index keeps apart.
    if (current || namesake) this.ambiguous = true;
    this.drafts.push(fragment);
    this.byIndex.set(fragment.index, fragment);
    if (fragment.id) this.byId.set(fragment.id, fragment);
  }

  private extend(draft: Draft, { id, kind, name, body, rest }: Draft): void {
    const renames = name !== "" && name !== draft.name;
    if (renames && draft.name) this.ambiguous = true;
    if ((id && draft.id && id !== draft.id) || (body && kind !== draft.kind)) this.ambiguous = true;
    if (renames) draft.name += name;
    draft.id ||= id;
    draft.body += body;
    Object.assign(draft.rest, rest);
  }

  private beginsAnother(current: Draft, { id, name, body }: Draft): boolean {
    if (!name || !current.name) return false;
    if (id && current.id) return id !== current.id;
    if (!body.startsWith("{")) return false;
    const isAnother = current.body.endsWith("}") && isObject(parseJson(current.body));
    if (!isAnother) this.reread += current.body.length;
    if (this.reread > MOST_REREAD) throw new WireError("a call's fragments can't be told apart");
    return isAnother;
  }
}
