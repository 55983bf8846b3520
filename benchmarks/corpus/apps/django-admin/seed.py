import django
from django.apps import apps
from django.core.management import call_command

django.setup()
call_command("migrate", run_syncdb=True, verbosity=0)
apps.get_model("auth.User").objects.create_superuser("admin", "", "depot")
Warehouse, Tag, Part, Batch = (apps.get_model("depot", n).objects for n in ("Warehouse", "Tag", "Part", "Batch"))
warehouses = [Warehouse.create(name=name) for name in ("Bremen", "Leeds", "Osaka")]
tags = [Tag.create(name=name) for name in ("brass", "fragile", "heavy", "steel")]
for n, name in enumerate(["Anchor", "Bearing", "Clamp", "Dowel", "Flange", "Gasket", "Hinge", "Rivet"]):
    part = Part.create(
        name=name,
        code=f"P-{101 + 7 * n}",
        warehouse=warehouses[n % 3],
        stock=12 + 9 * n,
        active=n % 4 != 2,
        counted=f"2021-0{1 + n % 3}-15",
    )
    part.tags.add(tags[n % 4])
    for letter, quantity in (("A", 40), ("B", 25)):
        Batch.create(name=f"Lot {n + 1}{letter}", part=part, quantity=quantity + n)
