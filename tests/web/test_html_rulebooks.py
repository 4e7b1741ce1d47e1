"""The rulebook as the page gets it."""

import re


def test_each_link_of_a_rulebook_leads_within_it_or_to_a_picture_that_is_served(site):
    html = site.post("/api/rules", {"game": "qwixx"})["html"]
    targets = set(re.findall(r'(?:href|src)="([^"]*)"', html))
    pictures = {target for target in targets if not target.startswith("#")}
    assert pictures
    for picture in pictures:
        status, headers, _ = site.request(picture)
        assert (status, headers.get_content_type()) == (200, "image/svg+xml")
