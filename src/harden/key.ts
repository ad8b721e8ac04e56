import { InputError, type Place } from "../input/input-error.js";
import { addItem, addMember, type NewValue, removeMember, replaceValue } from "./edit.js";
import { type Json5File, placeOf } from "./json5-file.js";
import { type Setting, scalarOf } from "./settings.js";

/** One file's new text. */
export interface Edit {
  file: Json5File;
  text: string;
}

/** A key of the configuration, whether or not it is set. */
export class Key {
  constructor(
    /** This key's setting, or else that of the nearest object above it. */
    private readonly nearest: Setting,
    readonly name: string = "",
    /** The keys that are missing between `nearest` and this one. */
    private readonly missing: string[] = [],
  ) {}

  get isSet(): boolean {
    return this.missing.length === 0;
  }

  get value(): unknown {
    return this.isSet ? scalarOf(this.nearest) : undefined;
  }

  get place(): Place {
    return placeOf(this.nearest);
  }

  at(key: string): Key {
    const name = this.name === "" ? key : `${this.name}.${key}`;
    const found = this.members().get(key);
    return found ? new Key(found, name) : new Key(this.nearest, name, [...this.missing, key]);
  }

  keys(): string[] {
    return [...this.members().keys()];
  }

  items(): Key[] {
    if (!this.isSet) return [];
    if (!this.nearest.items) throw this.mustBe("a list");
    return this.nearest.items.map((item, index) => new Key(item, `${this.name}[${index}]`));
  }

  mustBe(kind: string): InputError {
    const subject = this.name || "The configuration";
    return new InputError(`${subject} must be ${kind}.`, { at: this.place });
  }

  set(value: NewValue): Edit {
    const { file, node } = this.nearest;
    const [first, ...rest] = this.missing;
    if (first === undefined || node.type !== "Object") {
      return { file, text: replaceValue(file, node, value) };
    }
    const nested = rest.reduceRight<NewValue>((inner, key) => ({ [key]: inner }), value);
    return { file, text: addMember(file, node, first, nested) };
  }

  add(item: string): Edit {
    const { file, node } = this.nearest;
    return node.type === "Array" ? { file, text: addItem(file, node, item) } : this.set([item]);
  }

  remove(): Edit {
    const { named } = this.nearest;
    if (!this.isSet || !named) throw new Error(`${this.name} is not a member of an object.`);
    return { file: named.file, text: removeMember(named.file, named.node) };
  }

  private members(): Map<string, Setting> {
    if (!this.isSet) return new Map();
    if (!this.nearest.keys) throw this.mustBe("an object");
    return this.nearest.keys;
  }
}
