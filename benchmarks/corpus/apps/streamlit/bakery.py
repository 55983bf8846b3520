import datetime

import streamlit as st

st.set_page_config(page_title="Bakery planner")
st.sidebar.header("Settings")
st.sidebar.selectbox("Shop", ["Harbour", "Market", "Station"])
st.sidebar.radio("Units", ["Metric", "Imperial"])
st.sidebar.checkbox("Show closed days")
st.sidebar.button("Reset")

st.title("Bakery planner")
overview, order, files = st.tabs(["Overview", "Order", "Files"])

with overview:
    figures = [("Loaves", "412", "18"), ("Rolls", "960", "-35"), ("Cakes", "57", "4")]
    for column, figure in zip(st.columns(3), figures, strict=True):
        column.metric(*figure)
    st.warning("Rye flour is running low.")
    st.table({"Item": ["Baguette", "Brioche", "Pretzel"], "Price": ["2.40", "3.10", "1.20"]})
    with st.expander("Oven log"):
        st.write("Oven 2 was cleaned.")
    st.download_button("Download plan", "item,count", "plan.csv")

with order, st.form("order"):
    left, right = st.columns(2)
    left.text_input("Reference", placeholder="B-000", help="Printed on the label")
    right.text_input("Till code", type="password")
    left.number_input("Trays", 1, 20, 4)
    right.number_input("Boxes", 0, 50, 10)
    left.date_input("Delivery day", datetime.date(2022, 9, 14))
    right.time_input("Delivery time", datetime.time(6, 30))
    st.multiselect("Toppings", ["Poppy", "Sesame", "Salt"], ["Poppy", "Sesame"])
    st.slider("Oven heat", 150, 260, 220)
    st.text_area("Remarks")
    st.checkbox("Sliced")
    if st.form_submit_button("Place order"):
        st.success("Order B-204 was placed.")

with files:
    st.subheader("Recipes")
    st.file_uploader("Recipe sheet", type="csv")
    st.color_picker("Label colour", "#aa5500")
    st.code("flour = 500")
    st.button("Import")
