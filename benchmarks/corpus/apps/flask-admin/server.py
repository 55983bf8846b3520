"""A ferry timetable. The database is made afresh at every start."""

import datetime
import os

import flask_admin
import sqlalchemy as sa
from flask import Flask
from flask_admin.contrib.sqla import ModelView
from sqlalchemy.ext.declarative import declarative_base
from sqlalchemy.orm import relationship, scoped_session, sessionmaker

Base = declarative_base()


class Harbour(Base):
    __tablename__ = "harbour"
    id = sa.Column(sa.Integer, primary_key=True)
    name = sa.Column(sa.String(40), nullable=False)

    def __str__(self):
        return self.name


class Sailing(Base):
    __tablename__ = "sailing"
    id = sa.Column(sa.Integer, primary_key=True)
    code = sa.Column(sa.String(10), nullable=False)
    vessel = sa.Column(sa.String(40))
    seats = sa.Column(sa.Integer)
    day = sa.Column(sa.Date)
    pets = sa.Column(sa.Boolean)
    notes = sa.Column(sa.Text)
    harbour_id = sa.Column(sa.ForeignKey("harbour.id"))
    harbour = relationship(Harbour)


class Sailings(ModelView):
    can_export = can_view_details = can_set_page_size = True
    page_size = 5
    column_list = ("code", "vessel", "harbour", "seats", "day", "pets")
    column_searchable_list = ("code", "vessel")
    column_filters = ("vessel", "seats")
    column_default_sort = "code"


class Harbours(ModelView):
    edit_modal = True


engine = sa.create_engine("sqlite:///ferries.db", connect_args={"check_same_thread": False})
Base.metadata.drop_all(engine)
Base.metadata.create_all(engine)
database = scoped_session(sessionmaker(bind=engine))
harbours = [Harbour(id=n + 1, name=name) for n, name in enumerate(["Bergen", "Dover", "Kiel"])]
for n in range(12):
    database.add(
        Sailing(
            id=n + 1,
            code=f"S-{210 + 5 * n}",
            vessel=["Puffin", "Gannet", "Tern", "Skua"][n % 4],
            seats=120 + 15 * n,
            day=datetime.date(2022, 5, 3 + n),
            pets=n % 2 == 0,
            notes="Boarding closes early.",
            harbour=harbours[n % 3],
        )
    )
database.commit()

app = Flask(__name__)
app.secret_key = "for-the-corpus-only"
app.teardown_appcontext(lambda error: database.remove())
admin = flask_admin.Admin(app, name="Ferries")  # the default theme: Bootstrap 2, and later Bootstrap 4
admin.add_view(Sailings(Sailing, database))
admin.add_view(Harbours(Harbour, database, category="Places"))
app.run("127.0.0.1", int(os.environ["PORT"]))
