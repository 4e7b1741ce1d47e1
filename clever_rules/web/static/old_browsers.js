// Tells a browser that is too old for the pages so. This is no module, and keeps to syntax that every browser reads.

(function () {
  // Of all that the pages need, these came last: to Safari in 15.4, to Chrome in 108, and to Firefox in 121.
  function isNewEnough() {
    if (!window.HTMLDialogElement || !Array.prototype.at) return false;
    return CSS.supports("height", "1dvh") && CSS.supports("selector(:has(a))");
  }

  if (isNewEnough()) return;
  var message = document.createElement("p");
  message.id = "too-old";
  message.setAttribute("role", "alert");
  message.textContent =
    "This browser is too old for the table, which needs at least Safari or iOS 15.4, Chrome or Edge 108, or Firefox 121.";
  var banners = document.getElementById("banners") || document.body;
  banners.insertBefore(message, banners.firstChild);
})();
