// Tunes the theme's search for players, by changing the two messages that it sends to its worker.
// Left alone, it reads the "a" of a question as the start of "architecture", and lets a heading outweigh any text.
(() => {
  // The theme's numbers for its messages
  const SETUP_MESSAGE = 0;
  const QUERY_MESSAGE = 2;

  // How much a section weighs, by the page that it is on
  const RULEBOOK_WEIGHT = 3;
  const VARIANT_WEIGHT = 0.85;
  const THIS_PAGE_WEIGHT = 1.8;
  const SIDE_SECTION = /#exact-wording/; // it repeats rules, in words that are harder to read
  const SIDE_SECTION_WEIGHT = 0.2;
  const LONG_SECTION = 500; // characters; a longer one weighs less, since it holds any word by chance

  const SHORTEST_QUESTION = 3; // words; fewer are taken for keywords
  const FILLER = /^(much|many|happens?|works?|play|use|go|goes|get|times|means?|t|s|don|doesn)$/i; // of questions, beyond the usual stop words
  const WORD = /[\p{L}\p{N}_]+(?:\.[\p{L}\p{N}_]+)*/gu; // a dotted name is one
  const THEME_OPERATOR = /"|(^|\s)[+-]\S/; // a phrase in quotes, +wanted or -unwanted

  const SIGNED_NUMBER = /\+(\d+)(?!\S*\p{L})/gu; // as on an icon; the theme would drop its sign
  const ICON = /“\+\d+”/g;

  // A British spelling and the American one, which the rulebooks use
  const SPELLINGS = [[/(..)ey$/i, "$1ay"], [/(...)our(s|ed)?$/i, "$1or$2"], [/ise(s|d)?$/i, "ize$1"], [/tre(s)?$/i, "ter$1"]];

  const thisPage = document.currentScript.dataset.page;

  function pageOf(section) {
    return section.location.split("#")[0];
  }

  // Sets the weights in the index, before the worker builds it. The theme calls the sections `docs`.
  function weighSections({ config, docs: sections }) {
    config.pipeline = ["trimmer", "stopWordFilter", "stemmer"];
    config.fields = { title: { boost: 1.3 }, text: { boost: 1 }, page: { boost: 1.5 }, icons: { boost: 3 } };
    const titles = new Map(sections.map(section => [section.location, section.title]));
    const variantPages = new Set(sections.filter(section => section.location.includes("#what-differs")).map(pageOf));
    for (const section of sections) {
      const page = pageOf(section);
      let weight = section.boost ?? 1;
      if (section.text.length > LONG_SECTION) weight *= (section.text.length / LONG_SECTION) ** -0.25;
      if (page.startsWith("rulebooks/")) weight *= RULEBOOK_WEIGHT;
      if (page === thisPage) weight *= THIS_PAGE_WEIGHT;
      if (variantPages.has(page)) weight *= VARIANT_WEIGHT;
      if (SIDE_SECTION.test(section.location)) weight *= SIDE_SECTION_WEIGHT;
      section.boost = weight;
      section.icons = spellSigns((section.text.match(ICON) ?? []).join(" ")).replace(/[“”]/g, "");
      section.page = titles.get(page); // so that a question can name its game
    }
  }

  function spellSigns(text) {
    return text.replace(SIGNED_NUMBER, "plus$1");
  }

  // Matches the forms of a word, in either spelling.
  function wholeWord(word) {
    const spellings = new Set([word, ...SPELLINGS.map(([british, american]) => word.replace(british, american))]);
    return [...spellings].map(spelling => `${spelling}^9`).join(" ");
  }

  // Matches whatever starts with a word, at a ninth of the weight.
  function startOfWord(word) {
    return `${word}*^1`;
  }

  function rephrase(typed) {
    const query = spellSigns(typed);
    if (THEME_OPERATOR.test(query)) return query;
    const words = query.match(WORD) ?? [];
    if (words.length >= SHORTEST_QUESTION) {
      return words.filter(word => !FILLER.test(word)).map(wholeWord).join(" ");
    }
    const terms = words.map(wholeWord);
    if (words.length > 0) terms.push(startOfWord(words.at(-1))); // the reader may still be typing it
    return terms.join(" ");
  }

  const postMessage = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message?.type === SETUP_MESSAGE) weighSections(message.data);
    if (message?.type === QUERY_MESSAGE) message = { ...message, data: rephrase(message.data) };
    return postMessage.call(this, message, ...rest);
  };
})();
