/** Such as `HEADER_AUTHORIZATION`: the variable that stands for a header's whole value. */
export function headerVariable(name: string): string {
  return `HEADER_${name.toUpperCase().replace(/\W/g, "_")}`;
}
