"""One game, as a client holds it."""

HEADER = ("id", "version", "commitment", "undo_seq", "redo_seq", "you")
"""What differs between two games, or two moments, that stand at the same point."""


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


def problem(response, status, code=None):
    """Checks that the answer is this problem document, and returns it."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    document = response.json()
    assert document["status"] == status
    assert document["detail"]
    assert code is None or document["code"] == code, document
    return document


class Game:
    def __init__(self, client, noun, game_id, token):
        self.client, self.noun, self.id, self.token = client, noun, game_id, token
        self.path = f"/{noun}s/{game_id}"

    @classmethod
    def create(cls, client, noun="session", key=None, **body):
        return cls.created(client, noun, client.post(f"/{noun}s", json=body, headers=bearer(key) if key else {}))

    @classmethod
    def created(cls, client, noun, response):
        assert response.status_code == 201, response.text
        answer = response.json()
        game = cls(client, noun, answer[noun]["id"], answer["token"])
        game.first_entry = answer["entry"]
        return game

    def through(self, client=None, token=None):
        """The same game, through another server or with another credential."""
        return Game(client or self.client, self.noun, self.id, token or self.token)

    def invite(self, role, **body):
        response = self.send("POST", "/tokens", {"role": role, **body})
        assert response.status_code == 201, response.text
        guest = self.through(token=response.json()["token"])
        guest.seat = response.json()["id"]
        return guest

    def send(self, method, path="", body=None, headers=None, **options):
        headers = bearer(self.token) | (headers or {})
        return self.client.request(method, self.path + path, json=body, headers=headers, **options)

    def do(self, path, method="POST", /, **body):
        """Sends a command that must succeed, and returns its entry."""
        response = self.send(method, path, body)
        assert response.status_code == 200, response.text
        return response.json()["entry"]

    def refused(self, status, code, path, method="POST", /, **body):
        """Sends a command that must be refused and change nothing, and returns the problem."""
        before = self.state
        document = problem(self.send(method, path, body), status, code)
        assert self.state == before
        return document

    def read(self, path="", **params):
        response = self.send("GET", path, params=params)
        assert response.status_code == 200, response.text
        return response.json()

    @property
    def state(self):
        return self.read()

    @property
    def next_ids(self):
        return [action["id"] for action in self.state["next"]]
