import sqlite3
from pathlib import Path

Path("orchard.db").unlink(missing_ok=True)
database = sqlite3.connect("orchard.db")
database.executescript("""
create table plots (id integer primary key, name text);
create table trees (id integer primary key, label text, fruit text, height integer, plot integer references plots(id));
create table harvests (id integer primary key, tree integer references trees(id), kilos integer);
create view tall_trees as select label, height from trees where height > 300;
""")
fruits = ["apple", "pear", "apple", "plum", "quince", "apple", "pear"]
database.executemany("insert into plots values (?, ?)", enumerate(["North field", "River bank", "Hill top"], 1))
trees = [(n, f"T-{100 + 3 * n}", fruits[n % 7], 180 + 11 * n, 1 + n % 3) for n in range(1, 22)]
database.executemany("insert into trees values (?, ?, ?, ?, ?)", trees)
database.executemany("insert into harvests values (?, ?, ?)", [(n, 1 + n % 4, 20 + n) for n in range(1, 10)])
database.execute('create virtual table trees_fts using fts4(label, fruit, content="trees")')
database.execute("insert into trees_fts(rowid, label, fruit) select id, label, fruit from trees")
database.commit()
