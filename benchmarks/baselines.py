"""What the service is measured against: a bare FastAPI route, and the usual ORM route on the same SQLite settings."""

import json
import sys

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel
from sqlalchemy import event
from sqlmodel import Field, Session, SQLModel, create_engine

GAMES = 500
STATE = {"health": 2, "story": "x" * 1500}


class Move(BaseModel):
    question: str | None = None
    odds: str = "50-50"


class Saved(SQLModel, table=True):
    id: int = Field(primary_key=True)
    version: int = 0
    state: str = json.dumps(STATE)


class Logged(SQLModel, table=True):
    id: int | None = Field(default=None, primary_key=True)
    game: int = Field(index=True)
    body: str


app = FastAPI()
engine = create_engine("sqlite:///baseline.db", connect_args={"timeout": 30}, pool_size=40)


@event.listens_for(engine, "connect")
def make_durable(connection, _):
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")


@app.post("/echo")
async def echo(move: Move) -> Move:
    return move


@app.post("/orm/{game}")
def orm(game: int, move: Move) -> dict:
    with Session(engine) as session:
        saved = session.get(Saved, game)
        saved.version += 1
        state = json.loads(saved.state) | {"version": saved.version}
        saved.state = json.dumps(state)
        session.add(Logged(game=game, body=move.model_dump_json() + "x" * 600))
        session.commit()
    return state


@app.get("/health")
async def health() -> bool:
    return True


if __name__ == "__main__":
    SQLModel.metadata.create_all(engine)
    with Session(engine) as first:
        first.add_all(Saved(id=game) for game in range(GAMES))
        first.commit()
    uvicorn.run(app, port=int(sys.argv[sys.argv.index("--port") + 1]), access_log=False)
