# Each released wording of each rule and recipe: its digest, and the settings that it came with.
# tests/cookbook/record_release.py adds a release.
action.md: {86f8e96d6f98: {name: work, per: day, costs: nothing, gains: 1d6 $number}}
acts.md: {9b3e5394ee3b: {}}
blank/1: {6f0cee40cda8: {voting_days: '7', threshold: '50', quorum: '1', close_early: never, recorded_by: anyone}, ef9266a11cf4: {voting_days: '7', threshold: '50', majority_of: votes, quorum: '1', immutable_threshold: '100', close_early: never, abstaining: may, following: may, retracting: may, withdrawing: may, revising: may, decided_by: count, numbering: next, recorded_by: their owner}}
board.md: {d05d064b77fa: {}, bcf0068a28a7: {}, 8ceee99ffe9f: {board: island, rows: ~ ~ . . ~ / ~ . ^ . . / . . . ^ . / ~ . . . . / ~ ~ . ~ ~, signs: '~ water, ^ hills', barred: water}}
crafting.md: {b1428ddf8edc: {}, f750715b0d54: {}, 603c8322c940: {per: day, materials: 'Wood, Stone, Rope', products: Axe from 1 Wood and 1 Stone; Raft from 2 Wood and 1 Rope}}
delegation.md: {7683b3c4e360: {}, 33817b2beca0: {}, 2b8d0d02da21: {}}
early-close.md: {9bdfe4dd7f86: {}, 4952743e0062: {}, 62dac41c4f39: {}}
election.md: {6a141cf07b1b: {election_days: '3'}, f47473731012: {election_days: '3'}}
holiday.md: {0fa848fb8500: {holiday_days: '14', asking_days: '7'}}
idle-players.md: {f85e6956788b: {idle_days: '30'}, 7c121df9f160: {idle_days: '30'}, bd647b7099e5: {idle_days: '30'}, 07eda80915bd: {idle_days: '30'}, 4f77cb9628ae: {idle_days: '30'}}
judgements.md: {4878579c2e7f: {judging_days: '7'}, e0beddd4283e: {judging_days: '7'}, b4e7e83403ee: {judging_days: '7', verdicts: 'true, false', appeal_days: '3'}, 18a6c9a6e814: {judging_days: '7', verdicts: 'true, false', appeal_days: '3'}}
judgements.paranoia: {7bf6f3f2d671: {judging_days: '7'}, 089be917b244: {judging_days: '7'}, a605ee8a8992: {judging_days: '7'}, 1d44f6fbaa18: {judging_days: '7', verdicts: 'true, false', appeal_days: '3'}}
leaving.md: {1fafa4992aea: {}}
macronomic/0: {4541cb062fbe: {}, 748e45387892: {}}
macronomic/1: {5943a53e880b: {party_size: '3', challenge_factor: '2'}, d50da4b0dbf9: {party_size: '3', challenge_factor: '2'}, a3e93339380b: {party_size: '3', challenge_factor: '2'}}
macronomic/2: {a24538cc6945: {floor: '0', party_floor: '10'}, f0e44b135e76: {floor: '0', party_floor: '10'}}
macronomic/3: {4abaa3471b39: {distribution_days: '7', voting_days: '7', loyal_reward: '1', author_reward: '2', party_author_reward: '1', rejection_penalty: '1', absence_penalty: '1'}, 4011e166d46b: {distribution_days: '7', voting_days: '7', loyal_reward: '1', author_reward: '2', party_author_reward: '1', rejection_penalty: '1', absence_penalty: '1'}}
macronomic/4: {488fd6a11c4e: {}, 193e5680238b: {}}
macronomic/5: {e07a3b91c92c: {}, 605fdd3b9fc1: {}}
macronomic/6: {f614517cdbea: {}, 5495ee1383c7: {}, 0efeb683123d: {}}
paranoia/101: {'660429171725': {}, 6f5375471bac: {}}
paranoia/102: {79962e99e42c: {}}
paranoia/103: {0e58887d63dd: {}}
paranoia/104: {a1f66feedd82: {}, 27bc69a8b263: {}}
paranoia/105: {6590f0ea767a: {}, 1fb7d09c23da: {}, e1ca4122ff72: {}}
paranoia/106: {680cc9aba5cf: {}}
paranoia/107: {e998ea517fca: {}}
paranoia/108: {340240ffbdea: {}, 9cfe4a135de2: {}}
paranoia/109: {731380b33e26: {}, e76f4106fd66: {}}
paranoia/110: {df2ea7710752: {}, 5d95cc084134: {}}
paranoia/111: {9ab509b26aa2: {}, ea4ef0f11797: {}, a8c013cedda7: {}}
paranoia/112: {d7fd452d3006: {}, 518475af72ba: {}}
paranoia/113: {b9bb3f830260: {}, c06a8544e417: {}}
paranoia/114: {f62314c1ab13: {}, 16898aba8dbb: {}}
paranoia/115: {a535ff1efec4: {}}
paranoia/116: {3a3cfe9bc43b: {}}
paranoia/117: {912d4a01c2ee: {}, 355a5b51b45e: {}}
paranoia/201: {86580702bfa4: {clones: '6', plasticreds: '0'}, 90902198b0c3: {clones: '6', plasticreds: '0'}, 599579d96530: {clones: '6', plasticreds: '0'}}
paranoia/202: {47c81145f4ea: {offset: '291'}, 2cd2f400ce54: {offset: '291'}}
paranoia/203: {f288c27387cc: {threshold_percent: '50'}, 892d3ebc4b54: {threshold_percent: '50'}}
paranoia/204: {de7712d0bb91: {reward: '10'}, b5edbe340612: {reward: '10'}}
paranoia/205: {4bc1be788263: {}}
paranoia/206: {738e5310b76e: {penalty: '10'}, f386eafdfdc9: {penalty: '10'}}
paranoia/207: {49a3078c8e48: {}, dc4eaa8083e8: {}}
paranoia/208: {c418b38e125f: {price: '1000'}, 0df43d32fa66: {price: '1000'}}
paranoia/209: {a0288ace7925: {}, f1e8b1574124: {}}
paranoia/210: {bb2143b91bfa: {voting_days: '7'}}
paranoia/211: {e6c340883f87: {}}
paranoia/212: {5713e04c35a6: {}, d63914ad6a1f: {}, 0a99d2518cd2: {}}
paranoia/213: {0d7f2d243f13: {}, eea3b65146ec: {}}
quorum.md: {905cab782375: {quorum: '3'}, 3900cd8619c8: {quorum: '3'}}
regular-payment.md: {6bdd3172fc48: {days: '7', amount: '5', value: $number}}
reward.md: {2f9f992de8c2: {when: adopted, amount: '5', value: $number}}
rounds.md: {f7e7bf14b0b2: {section: Round}}
sealed-auction.md: {cb432896e267: {purse: '20', bidding_days: '3'}, 3651c2e7196e: {purse: '20', bidding_days: '3'}}
sealed-votes.macronomic: {1afa184dd0c4: {}, 53975a577e1c: {}}
sealed-votes.md: {58e23f0acf08: {}}
suber/101: {4336cb54a910: {}}
suber/102: {f2e5eaaf9b87: {}}
suber/103: {35b5cdc4f686: {}}
suber/104: {6737168a51ec: {}}
suber/105: {4dc11b2e4e3c: {voting_days: '7'}}
suber/106: {ca1f9d934004: {}}
suber/107: {da591a8c1d78: {}}
suber/108: {100ef1c83be6: {}}
suber/109: {ba88d5e7e75b: {}}
suber/110: {44f51d2e0b37: {}}
suber/111: {235a2c9c9a6c: {}}
suber/112: {e0971120d219: {}}
suber/113: {0266691e4a37: {}}
suber/114: {09906622989c: {}}
suber/115: {319efeae3160: {}}
suber/116: {'928903609308': {}}
suber/201: {cd4f49273196: {turn_days: '7'}, c2cf2c6675b5: {turn_days: '7'}}
suber/202: {bf7c075b8245: {offset: '291'}}
suber/203: {34b8922e8709: {needed: all}}
suber/204: {677bdb1c6629: {reward: '10'}}
suber/205: {2dde9ed7d661: {}}
suber/206: {162084a1880c: {penalty: '10'}}
suber/207: {0947ade59eef: {}}
suber/208: {55b5947ace9e: {goal: '200'}}
suber/209: {119f9c42a991: {most: '25'}}
suber/210: {65c7f4188841: {}}
suber/211: {7abab779f002: {}}
suber/212: {450c7339f709: {appeal_days: '7'}, abadd24c9e9c: {appeal_days: '7'}}
suber/213: {1f01df97b7d2: {}}
sunset.md: {84e0e68d5343: {}}
transfers.md: {9006d9b22d34: {value: $number}}
veto.md: {e9aa120ca1e5: {rest_days: '90'}}
weighted-votes.md: {bcbd0304777a: {heaviest: '5'}}
winning.md: {749848c02d3d: {target: '100', value: $number}}
withdrawal.md: {bfb57e480fbe: {fresh_days: '7'}, 7d7f9c236a7b: {fresh_days: '7'}}
withdrawal.paranoia: {bdc6e3f0c94b: {fresh_days: '7'}, c193c11fa000: {fresh_days: '7'}, 4a7de4ee1702: {fresh_days: '7'}}
without-objection.md: {9e8072878e6a: {notice_days: '4'}, b06e855413d9: {notice_days: '4'}}
