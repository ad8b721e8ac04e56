const ARITHMETIC = /^[\d\s.+*/()-]+$/m;

export function compute(formula: string): number {
  if (!ARITHMETIC.test(formula)) throw new Error("That is not a formula.");
  const value: unknown = new Function(`return (${formula});`)();
  if (typeof value !== "number") throw new Error("The result is not a number.");
  return value;
}
