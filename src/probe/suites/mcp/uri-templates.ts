/** No real template is longer, and each variable of a longer one would cost a copy of it. */
const LONGEST_TEMPLATE = 4000;

/** Whether a URI with a hole in it may be filled: it is short, and leads to no other host. */
export function mayFill(template: string): boolean {
  return template.length <= LONGEST_TEMPLATE && !/^(?:https?|wss?|ftp):/i.test(template);
}
