"""The category of an edit, of a change and of a whole passage."""

import pytest

from amended import added, categories_of
from pgredline.engine.classify.categories import CATEGORIES, change_category

EDITS = {
    "figure": [
        "The cap is ⟦$4,800,000→$4,300,000⟧ a year.",
        "Notice is due in ⟦ten→fifteen⟧ days.",
        "Notice is due in ten ⟦days→weeks⟧.",
        "Notice is due in 10 ⟦→business ⟧days.",
        "A bond of $5 ⟦million→billion⟧ is posted.",
        "A bond of $5⟦→ million⟧ is posted.",
        "It takes effect on ⟦March→July⟧ 1, 2030.",
        "It takes effect on ⟦May→June⟧ 1, 2030.",
        "Storm factor: ⟦−0.10→0.10⟧ cents.",
        "Net income | ⟦1,204→(1,204)⟧ | 900",
        "The total is ⟦15.000→15,000⟧.",
        "February    ⟦342,766→342.766⟧",
        "February    ⟦10 15→1015⟧",
        "Notice is due in ⟦10 15→1015⟧ days.",
        "The board ⟦→of 17 members ⟧meets.",
        "Mill | ⟦75→750⟧",
        "Mill | ⟦7.5→75⟧",
        "The cap is ⟦$500→$5,000⟧.",
        "It lapses in ⟦2030→2031⟧.",
        "Loads of ⟦5MW→6MW⟧ qualify.",
        "The range is ⟦1.5-2→2.5-3⟧ days.",
        "Under this section ⟦30→45⟧ days remain.",
        "The company shall schedule ⟦3→4⟧ inspections.",
        "Reconnection fee ........ ⟦25→30⟧",
        "Die Frist beträgt ⟦zwei→drei⟧ Wochen.",
        "事業者は⟦三→六⟧十日以内に報告書を提出する。",
    ],
    "obligation": [
        "The company ⟦shall→may⟧ file a report.",
        "The company shall ⟦→not ⟧disconnect service.",
        "The customer ⟦can→can't⟧ appeal.",
        "A deposit is ⟦required→optional⟧.",
        "⟦May→Shall⟧ the board act?",
        "⟦No→A⟧ fee applies.",
        "Der Antrag ⟦muss→kann⟧ schriftlich gestellt werden.",
        "Le juge ⟦peut→doit⟧ statuer.",
        "公司⟦可以→应当⟧设立分公司。",
    ],
    "reference": [
        "I filed Exhibits OCS ⟦2.1D→6.1D⟧ today.",
        "As prescribed in ⟦515.408→538.273⟧(d), insert this.",
        "See ⟦40→42⟧ U.S.C. 502.",
        "See 42 U.S.C. ⟦5152→5153⟧.",
        "As stated in section ⟦4→5⟧, bills are monthly.",
        "As stated in § 12⟦(a)→(b)⟧, bills are monthly.",
        "See sections 4, 5 and ⟦6→7⟧ of this part.",
        "See Exhibit ⟦A→B⟧.",
        "See sections 4 ⟦and 5→to 9⟧ of this part.",
        "See ⟦section 4→article 4⟧.",
        "依照本法第⟦十二→十三⟧条的规定办理。",
    ],
    "wording": [
        "The ⟦Brown→Cane Run⟧ plant is retired.",
        "Notice goes to the ⟦Company→company⟧.",
        "The company ⟦shall promptly→shall at once⟧ file.",
        "See Docket ⟦No.→Number⟧ 5.",
        "⟦One→A⟧ customer asked.",
        "A licence lasts ⟦5 years→five years⟧.",
        "Mill | ⟦75→75.0⟧ | 4",
        "Mill | ⟦2030-03-14→3/14/2030⟧",
        "It is tested by ⟦a 3PAO→an assessor⟧.",
        "See the Form ⟦10-Q→10-K⟧.",
        "It was enacted⟦→; Pub. L. 111-281, 124 Stat. 2923, 2990⟧.",
        "Mates are needed. ⟦→(2) Tankers need more. ⟧Others do not.",
        "Call ⟦(816) 691-3731→(816) 555-0100⟧ today.",
        "Results for ⟦Q2→Q3⟧ follow.",
        "Applies if load ⟦<→>⟧ demand.",
        "公司⟦股东→董事⟧出席会议。",
    ],
    "renumbering": [
        "⟦(a)→(b)⟧ Keep meter records.",
        "⟦3.→4.⟧ Keep meter records.",
        "⟦4.2.1→4.3.1⟧ Billing Disputes",
        "⟦(iv)→(v)⟧ Keep meter records.",
        "SEC. ⟦101→102⟧. Amounts are fixed.",
        "It is clean energy.⟦8→7⟧ Others are not.",
        "It is clean energy[⟦8→7⟧] too.",
        "第⟦十二→十三⟧条 公司应当登记。",
    ],
    "punctuation": [
        "Packing⟦,→⟧ or delivery is exempt.",
        "Shop | ⟦1200.25→1,200.25⟧",
        "Shop | ⟦1200.25→1200,25⟧",
        "Keep records⟦.→;⟧",
        "The fee is $5⟦,→;⟧ payable monthly.",
        "The officer must ⟦re-sign→resign⟧.",
    ],
    "spacing": [
        "The total is 9,051⟦ ,→,⟧192 this year.",
        "The total is ⟦9,051 ,192→9,051,192⟧ this year.",
        "See the ⟦whitepaper→white paper⟧.",
    ],
    "contents": [
        "4.2 Billing Disputes ........ ⟦12→13⟧",
        "Introduction . . . . . . . ⟦iii→iv⟧",
        "3.1 Late Fees ..... ⟦7→8⟧",
    ],
    "layout": [
        "⟦●→■⟧ Keep records.",
        "⟦•→o⟧ Keep records.",
        "It rose in ⟦2019¹³⁵→2019¹³⁴⟧ again.",
        "⟦- →⟧Keep records.",
        "The term ⟦“→‘‘⟧port” is defined.",
        "The fee is ⟦$500→$500¹⟧ a day.",
        "It is clean ⟦energy⁸→energy⁷⟧ too.",
    ],
}


@pytest.mark.parametrize(
    ("category", "marked"), [(name, marked) for name, cases in EDITS.items() for marked in cases]
)
def test_an_edit(category, marked):
    assert categories_of(marked) == [category]


def test_each_edit_has_its_own_category_and_the_change_has_the_weightiest():
    categories = categories_of("⟦(a)→(b)⟧ The ⟦firm→utility⟧ ⟦may→must⟧ charge ⟦$5→$6⟧ a day⟦;→.⟧")

    assert categories == ["renumbering", "wording", "obligation", "figure", "punctuation"]
    assert change_category(categories) == "figure"
    assert change_category(categories[:3]) == "obligation"
    assert change_category(["spacing", "punctuation"]) == "punctuation"
    assert change_category([]) == "wording"


def test_the_examples_cover_every_category_that_text_alone_decides():
    assert {*EDITS, "furniture", "ocr"} == set(CATEGORIES)


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("A fee of $25 applies.", "figure"),
        ("The company shall refund 5 percent.", "figure"),
        ("1,204", "figure"),
        ("The company shall keep records under section 4.", "obligation"),
        ("公司应当登记。", "obligation"),
        ("The mayor opened the office in May.", "wording"),
        ("1. Disclose the annual percentage rate.", "wording"),
        ("Offices are not open on Sundays.", "wording"),
        ("It lists the required tools.", "wording"),
        ("“Owners are required to register.”", "obligation"),
        ("4.2 Billing Disputes ........ 12", "contents"),
        ("* * *", "punctuation"),
    ],
)
def test_a_passage_added_or_removed_whole(text, category):
    assert added(text)[0] == category


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("Tenants give 36 months’ notice.", "36 months"),
        ("It applies from enactment [Oct. 13, 1994].", "Oct. 13, 1994"),
        ("租户 gives the “30 Days” notice.", "30 Days"),
    ],
)
def test_a_whole_passage_states_its_figures_whatever_marks_stand_beside_them(text, figure):
    assert [found.new_text for found in added(text)[1]] == [figure]
