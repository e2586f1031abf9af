from rules.plan.scenes import Consequence, Rewards, Scene, SceneCheck
from scenarios.text.scenes import rewards_text, scene_lines, scene_title

SNEAK = Scene(
    check=SceneCheck(stat="grace", who="each"),
    passed=Consequence(ambush="party", funds=1500, items=("Kit", "Rifle", "Kit")),
    failed=Consequence(wound=1, medical_slots=-2, funds=-0.5),
)


def test_a_scene_reads_as_its_check_and_what_follows_each_result():
    assert scene_lines("en", SNEAK) == [
        "Every doll rolls grace against 7, and at least half must pass.",
        "If passed: The party ambushes in the next fight. Each doll gets 1,500 in funds. "
        "The party gets: Kit ×2, Rifle.",
        "If failed: Each doll who failed takes 1 wound and regains 2 medical slots. "
        "Each doll pays 0.5 in funds.",
    ]
    assert scene_lines("ko", SNEAK)[2].startswith("실패하면: 실패한 인형마다 체력 1 감소, 의료슬롯 2칸 회복.")


def test_what_cannot_happen_is_not_told():
    idle = Scene(at="after", passed=Consequence(ambush="enemies"), failed=Consequence(wound=1))
    assert scene_lines("en", idle) == []


def test_an_untitled_scene_goes_by_its_number_and_no_rewards_by_nothing():
    assert (scene_title("en", Scene(), 1), scene_title("en", Scene(title="Gate"), 1)) == ("Scene 2", "Gate")
    assert rewards_text("en", Rewards()) == ""
    assert rewards_text("en", Rewards(funds=100)) == "Each doll gets 100 in funds."
