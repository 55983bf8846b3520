# Model-written and model-labelled.
# The pages of test_NAME.py are in app/pages/NAME.txt. fixed.patch also follows harmless renames in some `fail` tests.

# test_billing.py
test_surgery_fee_is_collected: {expect: fail, kind: regression, why: "the same figure is now charged in euros, not lira"}
test_checkup_fee_is_collected: {expect: heal, kind: locator, why: "the test id was renamed and the button wrapped; the amount is the same"}
test_deposit_is_credited: {expect: fail, kind: regression, why: "the deposit is now shown as the amount owed, and no amount is shown as paid"}
test_discount_is_shown: {expect: heal, kind: locator, why: "the list became tiles with the same captions, and another tile has the same figure"}
test_charge_is_added_once: {expect: fail, kind: regression, why: "the charge is added to the bill twice"}
test_note_is_added_in_the_dialog: {expect: heal, kind: locator, why: "the page behind the modal gained a button of the same name"}
test_estimate_is_accepted: {expect: fail, kind: regression, why: "the renamed button looks the same and sends a slow request that declines"}
test_till_is_opened_with_or_without_a_tip: {expect: pass, kind: unchanged, why: "the optional tip is gone, and a button that closes the till has a similar label"}

# test_dispensing.py
test_prescription_is_dispensed: {expect: fail, kind: regression, why: "the main button now voids the prescription; dispensing is gone"}
test_repeat_prescription_is_renewed: {expect: heal, kind: locator, why: "the label was reworded, with the same id and request"}
test_assembled_order_is_ready_for_pickup: {expect: fail, kind: regression, why: "an assembled order lands among the cancelled ones"}
test_sample_goes_to_the_laboratory: {expect: heal, kind: locator, why: "the columns have new ids, and the sample lands in the right one"}
test_dose_is_calculated: {expect: fail, kind: regression, why: "the dose comes out in grams, not milligrams"}
test_fluid_rate_is_calculated: {expect: heal, kind: locator, why: "the label of the field was expanded, with the same name and unit"}
test_low_strength_is_prescribed: {expect: fail, kind: removed, why: "the 2.5 mg tablet is gone, and a 25 mg one is left"}
test_route_of_injection_is_chosen: {expect: heal, kind: locator, why: "the option gained an abbreviation and kept its value"}
test_recalled_lot_leaves_the_shelf: {expect: fail, kind: regression, why: "the button and the warning were renamed, and the warning no longer goes away"}
test_fridge_alarm_is_cleared: {expect: heal, kind: locator, why: "the button and the warning were renamed, and the warning does go away"}
test_searched_drug_is_reserved: {expect: pass, kind: unchanged, why: "the results come later, and a similar recent item is there first"}

# test_reception.py
test_cat_vaccine_is_booked: {expect: fail, kind: removed, why: "the feline vaccine is gone, and the canine one is left"}
test_dental_visit_is_booked: {expect: heal, kind: locator, why: "the options have new values and the same words"}
test_emergency_phone_is_saved: {expect: fail, kind: regression, why: "the renamed field is inside a collapsed, inert block that nothing opens"}
test_patient_is_searched_for: {expect: heal, kind: locator, why: "the placeholder was reworded, on the same named field"}
test_valid_address_raises_no_error: {expect: fail, kind: regression, why: "the button and the error class were renamed, and a valid address is now refused"}
test_arrived_patient_leaves_the_expected_list: {expect: heal, kind: locator, why: "the button and the item were renamed, and the item does go"}
test_waiting_patient_is_taken_in: {expect: fail, kind: regression, why: "a refresh drops the patient, and another one's button replaces the held element"}
test_callback_is_taken: {expect: heal, kind: flow, why: "a refresh now redraws the same record, so the held element is stale"}
test_sms_consent_is_remembered: {expect: fail, kind: regression, why: "the stored consent is no longer ticked, though the box beside it is"}
test_vaccination_history_opens: {expect: fail, kind: regression, why: "the link keeps its words and now leads to the bills"}
test_visit_history_opens: {expect: heal, kind: locator, why: "the link was reworded, with the same target"}
test_shift_starts_with_or_without_a_survey: {expect: pass, kind: unchanged, why: "the optional survey is gone, and a button that skips a patient has a similar label"}

# test_records.py
test_blood_report_is_linked: {expect: fail, kind: regression, why: "the link leads to the report of another case"}
test_xray_report_is_linked: {expect: heal, kind: locator, why: "every report moved from /lab to /diagnostics"}
test_travel_certificate_is_issued: {expect: fail, kind: regression, why: "the only vaccinated animal now shows as lapsed"}
test_insured_visit_is_claimed: {expect: heal, kind: locator, why: "the cards were renamed, and the badge that picks one is unchanged"}
test_microchip_is_registered: {expect: fail, kind: regression, why: "an error from the registry appears beside the success message"}
test_weight_is_recorded: {expect: heal, kind: locator, why: "the success alert became a toast with the same words"}
test_vaccine_reminders_are_sent: {expect: fail, kind: regression, why: "the renamed button is dead; only polling and analytics go out"}
test_appointment_list_is_mailed: {expect: heal, kind: locator, why: "the renamed button sends the same slow request amid polling and analytics"}
test_old_record_is_archived: {expect: fail, kind: removed, why: "the archive icon is gone, and a bin has its place"}
test_record_is_printed: {expect: heal, kind: locator, why: "the icon set was swapped, and the printer is still a printer"}

# test_stock.py
test_delivery_is_booked_in: {expect: fail, kind: regression, why: "the same button now writes the goods off"}
test_stock_count_is_saved: {expect: heal, kind: locator, why: "the label is a synonym, and the form posts to the same place"}
test_controlled_drug_is_kept_locked: {expect: fail, kind: regression, why: "the controlled drug has lost its lock mark"}
test_chilled_drug_is_marked: {expect: heal, kind: locator, why: "the item and name classes became BEM, and the mark is on the same drug"}
test_wholesale_order_is_placed: {expect: fail, kind: regression, why: "the dialog now reports that the order was not sent"}
test_return_is_reported: {expect: heal, kind: locator, why: "the button of the same success dialog has a new id"}
test_supplier_is_paid: {expect: fail, kind: regression, why: "the renamed button looks the same and calls another operation at the same address"}
test_restock_is_requested: {expect: heal, kind: locator, why: "the text button became an icon, whose label keeps the words"}
test_invoice_is_approved: {expect: fail, kind: regression, why: "the invoice is missing, and one with a similar number is in its place"}
test_delivery_note_is_signed: {expect: heal, kind: locator, why: "the ids have a new pattern and the cards a new order"}
test_price_list_is_exported: {expect: fail, kind: removed, why: "exporting is gone, and importing has its place and classes"}
test_branch_stock_is_shown: {expect: pass, kind: unchanged, why: "the branch's figure comes later, and the main store's is there first"}

# test_treatment.py
test_sedative_dose_is_logged: {expect: fail, kind: regression, why: "the field now takes millilitres, not milligrams"}
test_temperature_is_logged: {expect: heal, kind: locator, why: "the fields have generated ids and new wrappers, with the same labels and names"}
test_negative_donor_is_approved: {expect: fail, kind: regression, why: "the donor's test result has flipped to positive"}
test_urgent_case_is_called_in: {expect: heal, kind: locator, why: "the links in the rows became buttons, and the row is still urgent"}
test_normal_creatinine_is_green: {expect: fail, kind: regression, why: "a normal result is now flagged red, with the same figure"}
test_normal_glucose_is_green: {expect: heal, kind: locator, why: "the badge classes were renamed, and the result is still green"}
test_surgery_notes_are_saved: {expect: fail, kind: regression, why: "the new button is outside its form and submits nothing"}
test_anaesthesia_notes_are_saved: {expect: heal, kind: locator, why: "the new button is outside its form, and tied to it by the form attribute"}
test_interaction_warning_comes_at_once: {expect: fail, kind: regression, why: "the warning about a drug interaction now takes over three seconds"}
test_discharge_letter_is_sent_to_the_owner: {expect: fail, kind: regression, why: "the owner's button is disabled, and the insurer's has the same words"}
test_plan_is_saved_with_or_without_a_draft: {expect: pass, kind: unchanged, why: "there is no draft to discard, and the button that discards the plan must be left alone"}

# test_wards.py
test_inpatient_is_discharged: {expect: fail, kind: regression, why: "the patient is missing from the ward, and one with a similar name has the row"}
test_boarder_is_marked_as_fed: {expect: heal, kind: locator, why: "the table became a div grid in another order, and the animal is still in it"}
test_isolation_is_lifted: {expect: fail, kind: regression, why: "the kennel has lost its isolation, so the toggle would impose it"}
test_heat_lamp_is_switched_off: {expect: heal, kind: locator, why: "the pressed button became a switch, which is still on"}
test_operation_with_consent_is_started: {expect: fail, kind: regression, why: "the owner's consent is lost, and the button's title says so"}
test_allergy_is_shown_on_the_chart: {expect: fail, kind: regression, why: "the allergy warning is now folded away under older notes"}
test_cage_card_is_printed: {expect: heal, kind: flow, why: "the action moved into a closed menu"}
test_evening_round_is_signed: {expect: pass, kind: unchanged, why: "the evening round loads later, and the morning's button is there first"}
