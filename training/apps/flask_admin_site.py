"""Save pages of Flask-Admin, in the template mode given as the argument, into the current folder."""

import shutil
import sys
from pathlib import Path

import flask
import flask_admin
import flask_sqlalchemy
from flask_admin.contrib.sqla import ModelView

app = flask.Flask(__name__)
app.config.update(SECRET_KEY="training", SQLALCHEMY_DATABASE_URI="sqlite://")
db = flask_sqlalchemy.SQLAlchemy(app)


class Plant(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    name = db.Column(db.String(40), nullable=False)
    family = db.Column(db.String(40))
    height = db.Column(db.Integer)
    hardy = db.Column(db.Boolean)
    care_notes = db.Column(db.Text)


class PlantView(ModelView):
    can_export = can_view_details = can_set_page_size = True
    column_searchable_list = column_filters = ("name", "family")
    page_size = 5


flask_admin.Admin(app, "Nursery", template_mode=sys.argv[1]).add_view(PlantView(Plant, db.session))
with app.app_context():
    db.create_all()
    for number, name in enumerate(["Aster", "Basil", "Clover", "Dahlia", "Elder", "Fennel", "Gorse", "Hazel"]):
        db.session.add(Plant(name=name, family=name + "aceae", height=20 + 7 * number, hardy=number % 2 == 0))
    db.session.commit()
for name, route in {"list": "", "new": "new/", "edit": "edit/?id=2", "details": "details/?id=2"}.items():
    html = app.test_client().get(f"/admin/plant/{route}").data
    Path(f"{name}.html").write_bytes(html.replace(b'"/admin/static/', b'"static/'))
shutil.copytree(Path(flask_admin.__file__).parent / "static", "static", dirs_exist_ok=True)
