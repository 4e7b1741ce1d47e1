"""The browser table. `clever-rules serve` is its only public face, and its own page the only client of its routes."""
