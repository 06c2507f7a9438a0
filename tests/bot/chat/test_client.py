import ssl
from types import SimpleNamespace

import aiohttp
import pytest

from bot.chat.connecting import CannotConnect, connection_errors


async def test_a_certificate_that_cannot_be_verified_comes_with_its_remedy():
    server = SimpleNamespace(host="discord.example", port=443, is_ssl=True)
    cause = ssl.SSLCertVerificationError(1, "unable to get local issuer certificate")
    with pytest.raises(CannotConnect, match=r"local issuer.*Install Certificates\.command"):
        async with connection_errors():
            raise aiohttp.ClientConnectorCertificateError(server, cause)
