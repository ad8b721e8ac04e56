/**
 * Whether `text` fits `glob`, where `*` is any run of characters and `?` is any one.
 * Letter case is ignored. No regular expression is built, so no glob can backtrack for long.
 */
export function matchesGlob(text: string, glob: string): boolean {
  const subject = text.toLowerCase();
  const pattern = glob.toLowerCase();
  let inSubject = 0;
  let inPattern = 0;
  let afterStar = -1;
  let starReached = 0;
  while (inSubject < subject.length) {
    if (pattern[inPattern] === "*") {
      afterStar = ++inPattern;
      starReached = inSubject;
    } else if (pattern[inPattern] === "?") {
      inPattern++;
      inSubject += (subject.codePointAt(inSubject) ?? 0) > 0xffff ? 2 : 1;
    } else if (pattern[inPattern] === subject[inSubject]) {
      inPattern++;
      inSubject++;
    } else if (afterStar === -1) {
      return false;
    } else {
      inPattern = afterStar;
      inSubject = ++starReached;
    }
  }
  while (pattern[inPattern] === "*") inPattern++;
  return inPattern === pattern.length;
}
