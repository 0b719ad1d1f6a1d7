// Turn what was typed into the phrases that a rule must hold, whatever their case and accents.
function folded(text) {
  return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replace(/\s+/g, " ");
}

// Quotes and commas cut the text. Between them, words that stand together in some name are one phrase.
function phrasesOf(typed, names) {
  const pieces = folded(typed).split(/["“”„]/);
  const phrases = pieces.flatMap((piece, place) =>
    place % 2 ? piece.trim() : piece.split(",").flatMap((part) => longestPhrases(part.trim().split(" "), names)),
  );
  return phrases.filter(Boolean);
}

function longestPhrases(words, names) {
  if (words.length < 2) return words;
  const isKnown = (phrase) => names.some((name) => name.includes(phrase));
  let length = 1;
  while (length < words.length && isKnown(words.slice(0, length + 1).join(" "))) length++;
  return [words.slice(0, length).join(" "), ...longestPhrases(words.slice(length), names)];
}

