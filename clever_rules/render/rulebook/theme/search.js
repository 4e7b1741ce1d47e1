// Tunes the theme's search for players, by changing the two messages that it sends to its worker.
// Left alone, it reads the "a" of a question as the start of "architecture", and lets a heading outweigh any text.
(() => {
  const SETUP = 0, QUERY = 2;
  const RULEBOOK = 3, VARIANT = 0.85, THIS_PAGE = 1.8; // the weights of their sections
  const FILLER = /^(much|many|happens?|works?|play|use|go|goes|get|times|means?|t|s|don|doesn)$/i; // of questions, beyond the usual stop words
  const here = document.currentScript.dataset.page;

  function weigh({ config, docs }) {
    config.pipeline = ["trimmer", "stopWordFilter", "stemmer"];
    config.fields = { title: { boost: 1.3 }, text: { boost: 1 }, page: { boost: 1.5 } };
    const titles = new Map(docs.map(doc => [doc.location, doc.title]));
    const variants = new Set(docs.map(doc => doc.location.match(/(.*)#what-differs/)?.[1]));
    for (const doc of docs) {
      const [page] = doc.location.split("#");
      const brevity = Math.max(doc.text.length / 500, 1) ** -0.25; // a long section holds any word by chance
      const place = (page.startsWith("rulebooks/") ? RULEBOOK : 1) * (page === here ? THIS_PAGE : 1);
      doc.page = titles.get(page); // so that a question can name its game
      doc.boost = (doc.boost ?? 1) * brevity * place * (variants.has(page) ? VARIANT : 1);
    }
  }

  // "word^9" matches the forms of a word, and "word*^1" whatever starts with it, at a ninth of the weight.
  function rephrase(query) {
    if (/"|(^|\s)[+-]\S/.test(query)) return query; // the theme's own operators
    const words = query.match(/[\p{L}\p{N}_]+(?:\.[\p{L}\p{N}_]+)*/gu) ?? [];
    const telling = words.length < 3 ? words : words.filter(word => !FILLER.test(word));
    const unfinished = words.length < 3 ? words.slice(-1) : [];
    return [...telling.map(word => `${word}^9`), ...unfinished.map(word => `${word}*^1`)].join(" ");
  }

  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message?.type === SETUP) weigh(message.data);
    if (message?.type === QUERY) message = { ...message, data: rephrase(message.data) };
    return post.call(this, message, ...rest);
  };
})();
