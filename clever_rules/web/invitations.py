"""The links that the host hands out, as text and as QR codes."""

from collections.abc import Mapping

import segno

from .address import Address
from .messages import Data, Message, Text


class Invite(Message):
    """Asks for the links at one of the server's addresses. Without one, or for one that is gone, at the likeliest."""

    address: Text = ""


def invitations(address: Address, wanted: Invite, paths: Mapping[str, str]) -> Data:
    """A link for each name in `paths`, and the addresses on offer. It asks the system, so run it in a thread."""
    on_offer = address.shared_urls()
    urls = [shared.url for shared in on_offer] or [address.own]
    server_url = wanted.address if wanted.address in urls else urls[0]
    seats = []
    for name, path in paths.items():
        link = server_url + path
        qr_code = segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)
        seats.append({"name": name, "link": link, "code": qr_code})
    return {
        "is_shared": address.is_shared,
        "address": server_url,
        "addresses": [shared._asdict() for shared in on_offer],
        "seats": seats,
    }
