# From a spreadsheet's export to a fitted model, and a CSV file of predictions.
# rents.csv has titles, semicolons, decimal commas, dates, text and gaps. Hover over a column to see what it holds.

import "lib/solvers.mg"

let flats = table("rents.csv")

def features(t, first_day) = matrix({
  base: zeros_like(t.Flat) + 1,
  area: t["Area (m²)"],
  balcony: t.Balcony,
  altstadt: t.District == "Altstadt",
  hafen: t.District == "Hafen",
  years: (t["Listed on"] - first_day) / 365
})

# Gaps in the columns that the model does not use cost no rows.
let known = drop_missing(without(flats, "Rooms", "Notes"))
print "flats, and those with an area and a rent", dim(flats.Rent, 0), dim(known.Rent, 0)

# Least squares, by the normal equations.
let first_day = min(flats["Listed on"])
let x = features(known, first_day)
let y = reshape(known.Rent, -1, 1)
let w, _ = conjugate_gradients(v => transpose(x) @ (x @ v), transpose(x) @ y, 1e-14)

print "euros for a square metre", w[1, 0]
print "for a balcony", w[2, 0]
print "for Altstadt and for Hafen, over Südpark", w[3:5, 0]
print "for a year later", w[5, 0]
print "typical error", sqrt(mean((x @ w - y) ** 2))

let open = take(flats, nonzero(isnan(flats.Rent)))
let suggested = floor(features(open, first_day) @ w + 0.5)[:, 0]
print "suggested rents", suggested
save "out/suggested_rents.csv", {flat: open.Flat, district: open.District, rent: suggested}
