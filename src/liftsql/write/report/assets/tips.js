// Show the text of the chart's mark under the pointer. Its first line is a title.
const tip = document.querySelector("#tip");

document.addEventListener("pointerover", ({ target, pageX, pageY }) => {
  const text = target.matches("figure .role-mark > [aria-label]") && target.getAttribute("aria-label");
  tip.hidden = !text;
  if (!text) return;
  const [title, body = ""] = text.split("\n");
  const bold = document.createElement("b");
  bold.textContent = title;
  tip.replaceChildren(bold, body);
  tip.style.left = "0";
  tip.style.left = `${Math.min(pageX + 14, document.documentElement.clientWidth - tip.offsetWidth - 8)}px`;
  tip.style.top = `${pageY + 14}px`;
});

// Paper can't be unfolded.
addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll("details")) folded.open = true;
});
