import { z } from "zod";

/** An enumerated value in a user's file, accepted in any letter case. */
export function choice<const Values extends readonly [string, ...string[]]>(
  values: Values,
): z.ZodType<Values[number]> {
  return z.preprocess(
    (given) =>
      typeof given === "string"
        ? (values.find((value) => value.toLowerCase() === given.trim().toLowerCase()) ?? given)
        : given,
    z.enum(values),
  );
}
