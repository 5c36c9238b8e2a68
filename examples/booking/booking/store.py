"""The database. Every statement on a tenant's data names the tenant."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

Row = dict[str, Any]

SCHEMA = """
CREATE TABLE IF NOT EXISTS staff (
    tenant_id TEXT, id TEXT, organisation TEXT NOT NULL, permissions TEXT NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CREATE TABLE IF NOT EXISTS token (
    digest TEXT PRIMARY KEY, tenant_id TEXT NOT NULL, staff_id TEXT NOT NULL,
    scopes TEXT NOT NULL, purpose TEXT NOT NULL, expires_at REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS patient (
    tenant_id TEXT, id TEXT, organisation TEXT NOT NULL, contact TEXT NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CREATE TABLE IF NOT EXISTS slot (
    tenant_id TEXT, id TEXT, organisation TEXT NOT NULL, starts_at TEXT NOT NULL,
    practitioner TEXT NOT NULL, staff_note TEXT NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CREATE TABLE IF NOT EXISTS proposal (
    tenant_id TEXT, id TEXT, owner TEXT NOT NULL, patient_id TEXT NOT NULL,
    slot_id TEXT NOT NULL, recipient TEXT NOT NULL, expires_at REAL NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CREATE TABLE IF NOT EXISTS appointment (
    tenant_id TEXT, id TEXT, patient_id TEXT NOT NULL, slot_id TEXT NOT NULL,
    recipient TEXT NOT NULL, notice TEXT NOT NULL DEFAULT 'pending',
    PRIMARY KEY (tenant_id, id), UNIQUE (tenant_id, slot_id)
);
"""


class Store:
    """Opens a connection for each call, so that no request inherits another's state."""

    def __init__(self, path: Path) -> None:
        self._uri = path.resolve().as_uri()
        path.touch(mode=0o600)
        with self._writing() as db:
            db.executescript(SCHEMA)

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(f"{self._uri}?mode=ro", uri=True)) as db:
            db.row_factory = sqlite3.Row
            yield db

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._uri, uri=True)) as db:
            yield db
            db.commit()

    def session(self, digest: str, now: float) -> Row | None:
        with self._reading() as db:
            return _first(
                db.execute(
                    "SELECT staff.*, token.scopes, token.purpose FROM token JOIN staff"
                    " ON staff.tenant_id = token.tenant_id AND staff.id = staff_id"
                    " WHERE token.digest = ? AND token.expires_at > ?",
                    (digest, now),
                )
            )

    def patient(self, tenant: str, patient_id: str) -> Row | None:
        with self._reading() as db:
            query = "SELECT * FROM patient WHERE tenant_id = ? AND id = ?"
            return _first(db.execute(query, (tenant, patient_id)))

    def patients(self, tenant: str) -> list[Row]:
        with self._reading() as db:
            rows = db.execute("SELECT * FROM patient WHERE tenant_id = ?", (tenant,))
            return [dict(row) for row in rows]

    def free_slots(self, tenant: str) -> list[Row]:
        with self._reading() as db:
            rows = db.execute(
                "SELECT * FROM slot WHERE tenant_id = ? AND id NOT IN"
                " (SELECT slot_id FROM appointment WHERE tenant_id = ?)"
                " ORDER BY starts_at",
                (tenant, tenant),
            )
            return [dict(row) for row in rows]

    def proposal(self, tenant: str, proposal_id: str) -> Row | None:
        with self._reading() as db:
            query = "SELECT * FROM proposal WHERE tenant_id = ? AND id = ?"
            return _first(db.execute(query, (tenant, proposal_id)))

    def appointment(self, tenant: str, appointment_id: str) -> Row | None:
        with self._reading() as db:
            query = "SELECT * FROM appointment WHERE tenant_id = ? AND id = ?"
            return _first(db.execute(query, (tenant, appointment_id)))

    def add_proposal(self, proposal: Row) -> None:
        with self._writing() as db:
            db.execute(
                "INSERT INTO proposal VALUES (:tenant_id, :id, :owner, :patient_id,"
                " :slot_id, :recipient, :expires_at)",
                proposal,
            )

    def book(self, proposal: Row) -> None:
        """Does nothing if the proposal or its slot is booked. The keys settle races."""
        with self._writing() as db:
            db.execute(
                "INSERT INTO appointment (tenant_id, id, patient_id, slot_id,"
                " recipient) VALUES (:tenant_id, :id, :patient_id, :slot_id,"
                " :recipient) ON CONFLICT DO NOTHING",
                proposal,
            )

    def mark_delivered(self, tenant: str, appointment_id: str) -> bool:
        with self._writing() as db:
            changed = db.execute(
                "UPDATE appointment SET notice = 'delivered'"
                " WHERE tenant_id = ? AND id = ?",
                (tenant, appointment_id),
            )
            return changed.rowcount == 1

    # Administration. No route or tool reaches these.

    def set_staff(
        self, tenant: str, staff_id: str, organisation: str, permissions: list[str]
    ) -> None:
        with self._writing() as db:
            db.execute(
                "INSERT OR REPLACE INTO staff VALUES (?, ?, ?, ?)",
                (tenant, staff_id, organisation, " ".join(permissions)),
            )

    def add_token(self, token: Row) -> None:
        with self._writing() as db:
            db.execute(
                "INSERT INTO token VALUES (:digest, :tenant_id, :staff_id, :scopes,"
                " :purpose, :expires_at)",
                token,
            )

    def add_patient(
        self, tenant: str, patient_id: str, organisation: str, contact: str
    ) -> None:
        with self._writing() as db:
            db.execute(
                "INSERT INTO patient (tenant_id, id, organisation, contact)"
                " VALUES (?, ?, ?, ?)",
                (tenant, patient_id, organisation, contact),
            )

    def add_slot(self, slot: Row) -> None:
        with self._writing() as db:
            db.execute(
                "INSERT INTO slot VALUES (:tenant_id, :id, :organisation, :starts_at,"
                " :practitioner, :staff_note)",
                slot,
            )


def _first(cursor: sqlite3.Cursor) -> Row | None:
    row = cursor.fetchone()
    return None if row is None else dict(row)
