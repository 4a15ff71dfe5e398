from techtrends.analysis.events.sentences import PREPOSITIONS as PREPOSITIONS
