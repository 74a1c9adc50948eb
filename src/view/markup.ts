/** Text for HTML, XML or an attribute of either. */
export function escapeMarkup(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ")
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
