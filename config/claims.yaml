# Every claim of the two papers. All numbers here are quoted, none measured.
#
# A comparison sets `ours` against `other` on one `measure`, each as "setting method". `effect` is
# the paper's own: how much lower or higher ours is, in percent of the other, or in points. `paper`
# is positive in that direction. `margin` marks a claim that the two are alike. Without `other`, a
# claim is about the measure itself. The report's summary has a row per `topic`.
#
# A claim without `paper` is made in words, and says only that the effect is positive. With `sizes`,
# which stand for the * in turn, its effect is the slope across them, negated if it `falls`; or,
# if it is `pooled`, the mean over them.

sfc:
  - id: table1-servers
    topic: Deployment order hardly changes the servers
    where: Table I
    text: Topological and random order use a similar number of servers
    measure: servers
    ours: sfc/7-10 gcn
    other: sfc/7-10/random-order gcn
    effect: higher
    paper: 3.67
    margin: 10
  - id: table1-delay
    topic: Topological order lowers delay
    where: Table I
    text: Topological order has lower delay than random order
    measure: delay
    ours: sfc/7-10 gcn
    other: sfc/7-10/random-order gcn
    effect: lower
    paper: 24.78
  - id: fig3-acceptance-ldg-5-8
    topic: GCN accepts more than LDG
    where: Fig. 3a
    text: GCN accepts as many as LDG at 5–8 VNFs
    measure: acceptance
    ours: sfc/5-8 gcn
    other: sfc/5-8 ldg
    effect: points
    paper: 0
    margin: 3
  - id: fig3-acceptance-ldg-7-10
    topic: GCN accepts more than LDG
    where: Fig. 3a
    text: GCN accepts more than LDG at 7–10 VNFs
    measure: acceptance
    ours: sfc/7-10 gcn
    other: sfc/7-10 ldg
    effect: points
    paper: 6
  - id: fig3-acceptance-ldg-9-12
    topic: GCN accepts more than LDG
    where: Fig. 3a
    text: GCN accepts more than LDG at 9–12 VNFs
    measure: acceptance
    ours: sfc/9-12 gcn
    other: sfc/9-12 ldg
    effect: points
    paper: 18
  - id: fig3-acceptance-ldg-11-14
    topic: GCN accepts more than LDG
    where: Fig. 3a
    text: GCN accepts more than LDG at 11–14 VNFs
    measure: acceptance
    ours: sfc/11-14 gcn
    other: sfc/11-14 ldg
    effect: points
    paper: 32
  - id: fig3-acceptance-dnn-5-8
    topic: GCN accepts more than DNN
    where: Fig. 3a
    text: GCN accepts more than DNN at 5–8 VNFs
    measure: acceptance
    ours: sfc/5-8 gcn
    other: sfc/5-8 dnn
    effect: points
    paper: 1
  - id: fig3-acceptance-dnn-7-10
    topic: GCN accepts more than DNN
    where: Fig. 3a
    text: GCN accepts more than DNN at 7–10 VNFs
    measure: acceptance
    ours: sfc/7-10 gcn
    other: sfc/7-10 dnn
    effect: points
    paper: 3
  - id: fig3-acceptance-dnn-9-12
    topic: GCN accepts more than DNN
    where: Fig. 3a
    text: GCN accepts more than DNN at 9–12 VNFs
    measure: acceptance
    ours: sfc/9-12 gcn
    other: sfc/9-12 dnn
    effect: points
    paper: 23
  - id: fig3-acceptance-dnn-11-14
    topic: GCN accepts more than DNN
    where: Fig. 3a
    text: GCN accepts more than DNN at 11–14 VNFs
    measure: acceptance
    ours: sfc/11-14 gcn
    other: sfc/11-14 dnn
    effect: points
    paper: 22
  - id: fig3-servers-ldg-5-8
    topic: GCN uses fewer servers than LDG
    where: Fig. 3b
    text: GCN uses fewer servers than LDG at 5–8 VNFs
    measure: servers
    ours: sfc/5-8 gcn
    other: sfc/5-8 ldg
    effect: lower
    paper: 4.31
  - id: fig3-servers-ldg-7-10
    topic: GCN uses fewer servers than LDG
    where: Fig. 3b
    text: GCN uses fewer servers than LDG at 7–10 VNFs
    measure: servers
    ours: sfc/7-10 gcn
    other: sfc/7-10 ldg
    effect: lower
    paper: 14.56
  - id: fig3-servers-ldg-9-12
    topic: GCN uses fewer servers than LDG
    where: Fig. 3b
    text: GCN uses fewer servers than LDG at 9–12 VNFs
    measure: servers
    ours: sfc/9-12 gcn
    other: sfc/9-12 ldg
    effect: lower
    paper: 13.45
  - id: fig3-servers-ldg-11-14
    topic: GCN uses fewer servers than LDG
    where: Fig. 3b
    text: GCN uses fewer servers than LDG at 11–14 VNFs
    measure: servers
    ours: sfc/11-14 gcn
    other: sfc/11-14 ldg
    effect: lower
    paper: 21.39
  - id: fig3-servers-dnn-5-8
    topic: GCN uses fewer servers than DNN
    where: Fig. 3b
    text: GCN uses fewer servers than DNN at 5–8 VNFs
    measure: servers
    ours: sfc/5-8 gcn
    other: sfc/5-8 dnn
    effect: lower
    paper: 14.98
  - id: fig3-servers-dnn-7-10
    topic: GCN uses fewer servers than DNN
    where: Fig. 3b
    text: GCN uses fewer servers than DNN at 7–10 VNFs
    measure: servers
    ours: sfc/7-10 gcn
    other: sfc/7-10 dnn
    effect: lower
    paper: 16.84
  - id: fig3-servers-dnn-9-12
    topic: GCN uses fewer servers than DNN
    where: Fig. 3b
    text: GCN uses fewer servers than DNN at 9–12 VNFs
    measure: servers
    ours: sfc/9-12 gcn
    other: sfc/9-12 dnn
    effect: lower
    paper: 7.21
  - id: fig3-servers-dnn-11-14
    topic: GCN uses fewer servers than DNN
    where: Fig. 3b
    text: GCN uses fewer servers than DNN at 11–14 VNFs
    measure: servers
    ours: sfc/11-14 gcn
    other: sfc/11-14 dnn
    effect: lower
    paper: 5.34
  - id: fig3-delay-ldg-5-8
    topic: GCN has lower delay than LDG
    where: Fig. 3c
    text: GCN has higher delay than LDG at 5–8 VNFs
    measure: delay
    ours: sfc/5-8 gcn
    other: sfc/5-8 ldg
    effect: higher
    paper: 8.43
  - id: fig3-delay-ldg-7-10
    topic: GCN has lower delay than LDG
    where: Fig. 3c
    text: GCN has lower delay than LDG at 7–10 VNFs
    measure: delay
    ours: sfc/7-10 gcn
    other: sfc/7-10 ldg
    effect: lower
    paper: 11.75
  - id: fig3-delay-ldg-9-12
    topic: GCN has lower delay than LDG
    where: Fig. 3c
    text: GCN has lower delay than LDG at 9–12 VNFs
    measure: delay
    ours: sfc/9-12 gcn
    other: sfc/9-12 ldg
    effect: lower
    paper: 11.14
  - id: fig3-delay-ldg-11-14
    topic: GCN has lower delay than LDG
    where: Fig. 3c
    text: GCN has lower delay than LDG at 11–14 VNFs
    measure: delay
    ours: sfc/11-14 gcn
    other: sfc/11-14 ldg
    effect: lower
    paper: 4.5
  - id: fig3-delay-dnn-5-8
    topic: GCN has lower delay than DNN
    where: Fig. 3c
    text: GCN has lower delay than DNN at 5–8 VNFs
    measure: delay
    ours: sfc/5-8 gcn
    other: sfc/5-8 dnn
    effect: lower
    paper: 25.56
  - id: fig3-delay-dnn-7-10
    topic: GCN has lower delay than DNN
    where: Fig. 3c
    text: GCN has lower delay than DNN at 7–10 VNFs
    measure: delay
    ours: sfc/7-10 gcn
    other: sfc/7-10 dnn
    effect: lower
    paper: 23.92
  - id: fig3-delay-dnn-9-12
    topic: GCN has lower delay than DNN
    where: Fig. 3c
    text: GCN has lower delay than DNN at 9–12 VNFs
    measure: delay
    ours: sfc/9-12 gcn
    other: sfc/9-12 dnn
    effect: lower
    paper: 14.29
  - id: fig3-delay-dnn-11-14
    topic: GCN has lower delay than DNN
    where: Fig. 3c
    text: GCN has lower delay than DNN at 11–14 VNFs
    measure: delay
    ours: sfc/11-14 gcn
    other: sfc/11-14 dnn
    effect: lower
    paper: 15.17
  - id: table2-servers
    topic: A low e1 uses more servers / has lower delay
    where: Table II
    text: A low e1 uses more servers than a high e1
    measure: servers
    ours: sfc/7-10/low-e1 gcn
    other: sfc/7-10/high-e1 gcn
    effect: higher
    paper: 86.7
  - id: table2-delay
    topic: A low e1 uses more servers / has lower delay
    where: Table II
    text: A low e1 has lower delay than a high e1
    measure: delay
    ours: sfc/7-10/low-e1 gcn
    other: sfc/7-10/high-e1 gcn
    effect: lower
    paper: 59.03
  - id: trend-acceptance-ldg
    topic: Claims in words
    where: §V-D
    text: GCN's lead over LDG in acceptance grows with size
    measure: acceptance
    ours: sfc/* gcn
    other: sfc/* ldg
    effect: points
    sizes: [5-8, 7-10, 9-12, 11-14]
  - id: trend-acceptance-dnn
    topic: Claims in words
    where: §V-D
    text: GCN's lead over DNN in acceptance grows with size
    measure: acceptance
    ours: sfc/* gcn
    other: sfc/* dnn
    effect: points
    sizes: [5-8, 7-10, 9-12, 11-14]
  - id: trend-servers
    topic: Claims in words
    where: §V-D
    text: Larger requests take more servers
    measure: servers
    ours: sfc/* gcn
    sizes: [5-8, 7-10, 9-12, 11-14]
  - id: trend-delay
    topic: Claims in words
    where: §V-D
    text: Larger requests have more delay
    measure: delay
    ours: sfc/* gcn
    sizes: [5-8, 7-10, 9-12, 11-14]
  - id: trend-servers-dnn
    topic: Claims in words
    where: §V-D
    text: GCN's saving of servers over DNN shrinks with size
    measure: servers
    ours: sfc/* gcn
    other: sfc/* dnn
    effect: lower
    sizes: [5-8, 7-10, 9-12, 11-14]
    falls: true
  - id: trend-delay-ldg
    topic: Claims in words
    where: §V-D
    text: GCN's saving of delay over LDG shrinks with size
    measure: delay
    ours: sfc/* gcn
    other: sfc/* ldg
    effect: lower
    sizes: [7-10, 9-12, 11-14]  # the sizes at which the paper has a saving
    falls: true
  - id: uses-topology
    topic: Claims in words
    where: §V-D
    text: GCN uses the request's links (shuffling them raises eq. 4)
    measure: objective
    ours: sfc/* gcn
    other: sfc/* gcn-shuffled
    effect: lower
    pooled: true
    sizes: [5-8, 7-10, 9-12, 11-14]
  - id: table1-random-servers
    topic: Absolute values
    where: Table I
    text: Working servers in random order
    measure: servers
    ours: sfc/7-10/random-order gcn
    paper: 3
  - id: table1-random-delay
    topic: Absolute values
    where: Table I
    text: Delay in random order
    measure: delay
    ours: sfc/7-10/random-order gcn
    paper: 517.78
  - id: table1-topological-servers
    topic: Absolute values
    where: Table I
    text: Working servers in topological order
    measure: servers
    ours: sfc/7-10 gcn
    paper: 3.11
  - id: table1-topological-delay
    topic: Absolute values
    where: Table I
    text: Delay in topological order
    measure: delay
    ours: sfc/7-10 gcn
    paper: 389.45
  - id: table2-low-e1-servers
    topic: Absolute values
    where: Table II
    text: Working servers with e1 = 0.05
    measure: servers
    ours: sfc/7-10/low-e1 gcn
    paper: 4.07
  - id: table2-low-e1-delay
    topic: Absolute values
    where: Table II
    text: Delay with e1 = 0.05
    measure: delay
    ours: sfc/7-10/low-e1 gcn
    paper: 319.85
  - id: table2-high-e1-servers
    topic: Absolute values
    where: Table II
    text: Working servers with e1 = 0.95
    measure: servers
    ours: sfc/7-10/high-e1 gcn
    paper: 2.18
  - id: table2-high-e1-delay
    topic: Absolute values
    where: Table II
    text: Delay with e1 = 0.95
    measure: delay
    ours: sfc/7-10/high-e1 gcn
    paper: 780.7

vne:
  - id: improvement-first-fit-8-10
    topic: The agent improves First-Fit and Best-Fit
    where: Fig. 3
    text: The agent improves First-Fit at 8–10 VNFs
    measure: improvement
    ours: vne/8-10 first-fit+rgcn
    other: vne/8-10 first-fit
    effect: points
    paper: 35
  - id: improvement-best-fit-8-10
    topic: The agent improves First-Fit and Best-Fit
    where: Fig. 4
    text: The agent improves Best-Fit at 8–10 VNFs
    measure: improvement
    ours: vne/8-10 best-fit+rgcn
    other: vne/8-10 best-fit
    effect: points
    paper: 20
  - id: improvement-first-fit-12-14
    topic: The agent improves First-Fit and Best-Fit
    where: Fig. 6
    text: The agent improves First-Fit at 12–14 VNFs
    measure: improvement
    ours: vne/12-14 first-fit+rgcn
    other: vne/12-14 first-fit
    effect: points
    paper: 16
  - id: improvement-best-fit-12-14
    topic: The agent improves First-Fit and Best-Fit
    where: Fig. 5
    text: The agent improves Best-Fit at 12–14 VNFs
    measure: improvement
    ours: vne/12-14 best-fit+rgcn
    other: vne/12-14 best-fit
    effect: points
    paper: 13
  - id: better-with-time
    topic: Claims in words
    where: §VI-B
    text: The agent gets better with time, from First-Fit
    measure: improvement_slope
    ours: vne/8-10 first-fit+rgcn
  - id: best-fit-harder-at-first
    topic: Claims in words
    where: §VI-B
    text: Best-Fit is harder to improve early in training
    measure: early_improvement
    ours: vne/8-10 first-fit+rgcn
    other: vne/8-10 best-fit+rgcn
    effect: points
  - id: first-fit-gains-more-8-10
    topic: Claims in words
    where: §VI-B
    text: First-Fit gains more than Best-Fit at 8–10 VNFs
    measure: improvement
    ours: vne/8-10 first-fit+rgcn
    other: vne/8-10 best-fit+rgcn
    effect: points
  - id: first-fit-gains-more-12-14
    topic: Claims in words
    where: §VI-B
    text: First-Fit gains more than Best-Fit at 12–14 VNFs
    measure: improvement
    ours: vne/12-14 first-fit+rgcn
    other: vne/12-14 best-fit+rgcn
    effect: points
  - id: larger-is-harder-first-fit
    topic: Claims in words
    where: §VI-B
    text: Larger requests lower First-Fit's gain
    measure: improvement
    ours: vne/8-10 first-fit+rgcn
    other: vne/12-14 first-fit+rgcn
    effect: points
  - id: larger-is-harder-best-fit
    topic: Claims in words
    where: §VI-B
    text: Larger requests lower Best-Fit's gain
    measure: improvement
    ours: vne/8-10 best-fit+rgcn
    other: vne/12-14 best-fit+rgcn
    effect: points
