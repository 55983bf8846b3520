from django.db import models


class Named(models.Model):
    name = models.CharField(max_length=60)

    class Meta:
        abstract = True
        ordering = ("name",)

    def __str__(self):
        return self.name


class Warehouse(Named):
    pass


class Tag(Named):
    pass


class Part(Named):
    code = models.CharField(max_length=10, help_text="As printed on the bin.")
    warehouse = models.ForeignKey(Warehouse, models.CASCADE)
    stock = models.IntegerField(default=0)
    active = models.BooleanField(default=True)
    counted = models.DateField()
    tags = models.ManyToManyField(Tag, blank=True)
    notes = models.TextField(blank=True)


class Batch(Named):
    part = models.ForeignKey(Part, models.CASCADE)
    quantity = models.IntegerField()
