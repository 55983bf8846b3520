from django.contrib import admin

from .models import Batch, Part, Tag, Warehouse


class Batches(admin.TabularInline):
    model = Batch
    extra = 0


@admin.register(Part)
class Parts(admin.ModelAdmin):
    list_display = ("name", "code", "warehouse", "stock", "active")
    list_editable = ("stock",)
    list_filter = ("active", "warehouse")
    list_per_page = 5
    search_fields = ("name", "code")
    date_hierarchy = "counted"
    filter_horizontal = ("tags",)
    inlines = (Batches,)
    fieldsets = (
        (None, {"fields": ("name", "code", "warehouse", "stock", "active", "counted", "tags")}),
        ("Extras", {"fields": ("notes",), "classes": ("collapse",)}),
    )


admin.site.register([Warehouse, Tag])
